// Package carry brings a student's work into a corrected lesson.
//
// A lesson is stamped, as it is handed out, with a digest of each cell. So a student's copy says by itself which
// cells they have changed, and which the teacher has changed since. For a copy with no stamp, the cells' tags say which are answers.
package carry

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/notebook"
)

// metadataKey holds the stamp. Its format is in docs/install.md.
const metadataKey = "invariants_lesson"

type stamp struct {
	Version int               `json:"version"`
	Cells   map[string]string `json:"cells"`
}

// stampOf returns the digests by the cells' ids, or nil.
func stampOf(nb *notebook.Notebook) map[string]string {
	var s stamp
	data, _ := json.Marshal(nb.Metadata[metadataKey])
	if json.Unmarshal(data, &s) != nil || s.Version != 1 {
		return nil
	}
	return s.Cells
}

// link matches a link to another lesson, or a table's row that begins with one. Those come and go as lessons are released, and that corrects nothing.
var link = regexp.MustCompile(`(?m)^\| *\[[^\]]*\]\([^)]*\.ipynb[^)]*\) *\|.*\n?|\[([^\]]*)\]\([^)]*\.ipynb[^)]*\)`)

func digest(c notebook.Cell) string {
	if c.Type == notebook.Markdown {
		c.Source = link.ReplaceAllString(c.Source, "$1")
	}
	return short(strings.TrimSpace(c.Source))
}

func short(text string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(text))) }

func digests(nb *notebook.Notebook) map[string]string {
	all := map[string]string{}
	for _, c := range nb.Cells {
		all[c.ID] = digest(c)
	}
	return all
}

// Stamp readies a lesson to be handed out. It gives an id to each cell that has none.
func Stamp(nb *notebook.Notebook) {
	seen := map[string]bool{"": true}
	for i := range nb.Cells {
		identify(&nb.Cells[i], seen)
	}
	cells := map[string]any{}
	for id, sum := range digests(nb) {
		cells[id] = sum
	}
	metadata := map[string]any{}
	maps.Copy(metadata, nb.Metadata)
	metadata[metadataKey] = map[string]any{"version": json.Number("1"), "cells": cells}
	nb.Metadata, nb.Minor = metadata, max(nb.Minor, 5)
}

// identify makes a cell's id unlike those seen. A new id comes from the text, so that it outlasts changes to other cells.
func identify(c *notebook.Cell, seen map[string]bool) {
	for seen[c.ID] {
		c.ID = short(c.ID + digest(*c))
	}
	seen[c.ID] = true
}

// Version returns a digest of what a lesson says, which its outputs do not affect.
func Version(nb *notebook.Notebook) string {
	var all []string
	for _, c := range nb.Cells {
		all = append(all, digest(c))
	}
	return short(strings.Join(all, " "))
}

func isAnswer(c notebook.Cell) bool { return c.HasTag("exercise") || c.HasTag("your-proof") }

// Behind reports whether a lesson has corrections that a student's copy lacks.
func Behind(mine, next *notebook.Notebook) bool {
	if given := stampOf(mine); given != nil {
		return !slices.Equal(slices.Sorted(maps.Values(given)), slices.Sorted(maps.Values(digests(stamped(next)))))
	}
	have := map[string]bool{}
	for _, c := range mine.Cells {
		have[digest(c)] = true
	}
	return slices.ContainsFunc(next.Cells, func(c notebook.Cell) bool { return !have[digest(c)] && !isAnswer(c) && !c.HasTag("try-it") })
}

func stamped(nb *notebook.Notebook) *notebook.Notebook {
	fresh := *nb
	fresh.Cells = slices.Clone(nb.Cells)
	Stamp(&fresh)
	return &fresh
}

// ourID matches the id of a cell that came with the course.
var ourID = regexp.MustCompile(`^\d\d-\d+$`)

// Over returns a corrected lesson with a student's answers, edits and own cells in it. Where both
// have changed a cell, the student's follows the teacher's, and so is the one that counts when all are run.
func Over(mine, next *notebook.Notebook) *notebook.Notebook {
	result, given := stamped(next), stampOf(mine)
	places := make([][]notebook.Cell, len(result.Cells)+1) // the first is for what comes before the lesson
	for i, c := range result.Cells {
		places[i+1] = []notebook.Cell{c}
	}
	at, met := 0, map[int]bool{}
	for _, c := range mine.Cells {
		i := slices.IndexFunc(result.Cells, func(other notebook.Cell) bool { return other.ID == c.ID })
		if i < 0 && !isAnswer(c) {
			i = slices.IndexFunc(result.Cells, func(other notebook.Cell) bool { return digest(other) == digest(c) })
		}
		was, wasGiven := given[c.ID]
		theirs := was != digest(c)
		if given == nil {
			theirs = isAnswer(c) || c.HasTag("try-it") || i < 0 && !ourID.MatchString(c.ID)
		}
		if i < 0 || met[i] {
			if i < 0 && isAnswer(c) && at < len(result.Cells) && isAnswer(result.Cells[at]) { // its starter has a new id
				at++
			}
			if theirs || i >= 0 && !wasGiven {
				places[at] = append(places[at], c)
			}
			continue
		}
		at, met[i] = i+1, true
		switch now := digest(result.Cells[i]); {
		case !theirs || now == digest(c):
		case was == now || c.HasTag("your-proof") || given == nil && isAnswer(c) && !strings.Contains(c.Source, "exercise.TODO"):
			places[at][0] = c
		default:
			places[at] = append(places[at], c)
		}
	}
	seen := map[string]bool{"": true}
	for _, c := range result.Cells {
		seen[c.ID] = true
	}
	for i, cells := range places {
		for j := min(i, 1); j < len(cells); j++ {
			identify(&cells[j], seen)
		}
	}
	result.Cells = slices.Concat(places...)
	return result
}
