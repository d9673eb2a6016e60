package answers

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/invariants/invariants/internal/course/grade/inbox"
	"github.com/invariants/invariants/internal/notebook"
)

var (
	// Markdown allows no space in a link, but students write them.
	pictureLink = regexp.MustCompile(`(?i)(\]\(|\]:|\b(?:src|href)\s*=)(\s*["'<]?)([^\n"<>\[\]]*?\.(?:png|jpe?g|gif|webp|hei[cf]|pdf))\b`)
	copyNumber  = regexp.MustCompile(`(?:-\d+| ?\(\d+\))(\.\w+)$`)
)

// Illustrate returns the cells of each proof with a student's pictures attached where they are linked to.
// Those that no proof links to follow every one of the named proofs, since nobody knows which they answer.
func Illustrate(proofs map[string][]notebook.Cell, names []string, pictures []inbox.File) map[string][]notebook.Cell {
	pictures = slices.Clone(pictures)
	slices.SortFunc(pictures, func(a, b inbox.File) int { return cmp.Or(len(a.Path)-len(b.Path), strings.Compare(a.Path, b.Path)) }) // 9 before 10
	all, shown := map[string][]notebook.Cell{}, map[string]bool{}
	for name, cells := range proofs {
		for _, c := range cells {
			c, linked := attach(c, pictures)
			for _, f := range linked {
				shown[string(f.Picture)] = shown[string(f.Picture)] || slices.Contains(names, name)
			}
			all[name] = append(all[name], c)
		}
	}
	loose := notebook.Cell{Type: notebook.Markdown, Source: "*Handed in beside the notebook, for this question or another:*", Attachments: map[string]notebook.Bundle{}}
	for _, f := range pictures {
		if !shown[string(f.Picture)] {
			shown[string(f.Picture)] = true
			key := fmt.Sprintf("%d-%s", len(loose.Attachments)+1, path.Base(f.Path))
			loose.Attachments[key] = inbox.Attachment(f.Picture)
			loose.Source += "\n\n![](attachment:" + url.PathEscape(key) + ")"
		}
	}
	for _, name := range names {
		if len(loose.Attachments) > 0 {
			all[name] = append(all[name], loose)
		}
	}
	return all
}

// attach points a cell's links to pictures at attachments, and returns the pictures that it found for them.
func attach(c notebook.Cell, pictures []inbox.File) (_ notebook.Cell, linked []inbox.File) {
	own := c.Attachments
	c.Source = pictureLink.ReplaceAllStringFunc(c.Source, func(link string) string {
		part := pictureLink.FindStringSubmatch(link)
		written := strings.TrimPrefix(part[3], "attachment:")
		plain, _ := url.PathUnescape(written)
		target := strings.ReplaceAll(cmp.Or(plain, written), `\`, "/")
		at := closest(target, pictures)
		if at < 0 || written != part[3] && (own[written] != nil || own[plain] != nil) {
			return link
		}
		if linked = append(linked, pictures[at]); len(linked) == 1 {
			c.Attachments = map[string]notebook.Bundle{}
			maps.Copy(c.Attachments, own)
		}
		for own[target] != nil {
			target = "./" + target
		}
		c.Attachments[target] = inbox.Attachment(pictures[at].Picture)
		return part[1] + part[2] + "attachment:" + url.PathEscape(target)
	})
	return c, linked
}

// closest returns the first of the pictures whose paths end most as a link's target does, or -1 if none has its name.
// A platform may put words before a name and a number after it, and a phone may change its format.
func closest(target string, pictures []inbox.File) int {
	wanted, least := lastWords(target), max(1, len(lastWords(path.Base(target))))
	best, most := -1, 0
	for i, f := range pictures {
		for renumbered, name := range []string{f.Path, copyNumber.ReplaceAllString(f.Path, "$1")} {
			have, shared := lastWords(name), 0
			for shared < min(len(have), len(wanted)) && have[shared] == wanted[shared] {
				shared++
			}
			score := 4*shared - renumbered
			if strings.EqualFold(path.Ext(name), path.Ext(target)) {
				score += 2
			}
			if shared >= least && score > most {
				best, most = i, score
			}
		}
	}
	return best
}

// lastWords returns the words of a path without its extension, from last to first, with no capitals or accents.
func lastWords(name string) []string {
	name = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(strings.TrimSuffix(name, path.Ext(name))))
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	slices.Reverse(words)
	return words
}
