package lesson

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/notebook"
)

const (
	number = `(\d+(?:[.,]\d+)?)`
	amount = number + ` ?(?:(?:bonus|extra|extra.credit) )?(?:points?|marks?|pts?)\b`
)

var (
	// bracketed is the one way to give points: "(3 points)", also as "[3 marks each]" or "(hard, 3 points)".
	bracketed = regexp.MustCompile(`(?i)[(\[]\s*` + amount + `\s*(?:[^\pL\s]|$|(?:each|for|per|if|in all|in total|total|max\w*|bonus|extra)\b)|(?:[,;] |worth )` + amount + `(?: each)?\.?[)\]]`)
	// loose is read, with a doubt, only where nothing is in brackets: a sheet that was set with it keeps its points.
	loose = regexp.MustCompile(`(?im)\bworth\s+` + amount + `|, ` + amount + `\W*$`)
	outOf = regexp.MustCompile(`(?i)(?:^|[^\d\s])\s*\bout of ` + number) // and not "2 out of 3 cases"
	// unread matches other ways in which people give points, and apiece an amount that is for each of several parts.
	unread = regexp.MustCompile(`(?i)\s\[\d+\]|\*\[\d+\]|\d(?:\\text\{)? ?marks?\b|\b(?:points?|marks?)[)\]]|\(marks:`)
	apiece = regexp.MustCompile(`(?i)` + amount + ` each[)\]]`)
)

// price gives the questions their points, a part of the notebook at a time.
func (l *Lesson) price(all []Question) {
	for len(all) > 0 {
		n := 1
		for n < len(all) && all[n].From == all[0].From {
			n++
		}
		l.pricePart(all[:n])
		all = all[n:]
	}
}

// pricePart gives the questions of a part the points that it states: one amount for each in order, or
// for a lone question its heading's or else their sum. Failing that, a question takes the last stated
// since the one before, or the only proof its scheme's. Otherwise it is worth 1.
func (l *Lesson) pricePart(part []Question) {
	first, pattern := &part[0], bracketed
	if l.stated(pattern, first.From, first.To) == nil {
		pattern = loose
	}
	stated, titled := l.stated(pattern, first.From, first.To), pointsIn(pattern, lastIn(heading, l.Cells[first.From]))
	var scheme []float64
	for _, c := range l.Scheme(*first) {
		scheme = append(scheme, pointsIn(outOf, c.Source)...)
	}
	proofs := slices.DeleteFunc(slices.Clone(part), func(q Question) bool { return !q.IsProof() })
	next, total, proved, unpriced := first.From, 0.0, 0.0, false
	for i := range part {
		q, own := &part[i], stated
		last := max(q.Cell, q.From)
		switch since := l.stated(pattern, min(next, last+1), last+1); {
		case len(part) == 1 && titled != nil:
			own = titled[:1]
		case len(part) > 1 && len(stated)-len(titled) == len(part):
			own = stated[len(titled)+i:][:1]
		case len(part) > 1:
			own = since[max(0, len(since)-1):]
		}
		if next = last + 1; len(own) == 0 && q.IsProof() && len(proofs) == 1 && scheme != nil {
			own = scheme[:1]
		} else if len(own) == 0 {
			own, unpriced = []float64{1}, true
		}
		if q.Points = sum(own); q.IsProof() {
			proved += q.Points
		}
		total += q.Points
	}
	mentions := func(pattern *regexp.Regexp) bool {
		return slices.ContainsFunc(l.Cells[first.From:first.To], func(c notebook.Cell) bool {
			return c.Type == notebook.Markdown && !Tagged(c, PaperTag) && pattern.MatchString(markup.Prose(c.Source))
		})
	}
	switch differs := func(a, b float64) bool { return max(a-b, b-a) > 1e-9 }; {
	case titled != nil && differs(titled[0], total):
		first.Doubt = fmt.Sprintf("its heading gives %.6g points, but its questions come to %.6g; give each its own, as in (3 points)", titled[0], total)
	case titled != nil && len(stated) > 1 && differs(titled[0], sum(stated[1:])):
		first.Doubt = fmt.Sprintf("its heading gives %.6g points, which it is marked out of, but its text gives %.6g", titled[0], sum(stated[1:]))
	case len(proofs) > 0 && scheme != nil && differs(scheme[0], proved) && differs(scheme[0], total) && differs(sum(scheme), total) && differs(sum(scheme), proved):
		first.Doubt = fmt.Sprintf("it is marked out of %.6g, but its marking scheme is out of %.6g; make them agree", proved, scheme[0])
	case pattern == loose && stated != nil:
		first.Doubt = fmt.Sprintf("it is taken to be worth %.6g from words that are not in brackets; write its points as in (3 points)", total)
	case len(part) == 1 && titled == nil && mentions(apiece):
		first.Doubt = fmt.Sprintf("it is marked out of %.6g in all, though its text says \"each\"; give its total in its heading", total)
	case unpriced && (mentions(unread) || l.stated(bracketed, 0, len(l.Cells)) != nil):
		first.Doubt = "no points were found for a question here, so it is worth 1; write its points as in (3 points)"
	}
}

// Unasked returns the cells whose heading gives points, and that have no question before the next heading of their rank.
func (l *Lesson) Unasked(all []Question) (cells []int) {
	rank := func(i int) int {
		marks := strings.TrimSpace(heading.FindString(l.Cells[i].Source))
		return len(marks) - len(strings.TrimLeft(marks, "#"))
	}
	for i, c := range l.Cells {
		if SecretOf(c) != Public || !bracketed.MatchString(lastIn(heading, c)) || rank(i) <= 1 {
			continue
		}
		end := i + 1
		for end < len(l.Cells) && (lastIn(heading, l.Cells[end]) == "" || rank(end) > rank(i)) {
			end++
		}
		if !slices.ContainsFunc(all, func(q Question) bool { return i <= q.From && q.From < end }) {
			cells = append(cells, i)
		}
	}
	return cells
}

// stated returns the points that some cells show to students.
func (l *Lesson) stated(pattern *regexp.Regexp, from, to int) (all []float64) {
	for _, c := range l.Cells[from:to] {
		if SecretOf(c) == Public && c.Type == notebook.Markdown {
			all = append(all, pointsIn(pattern, markup.Prose(markup.Remove(c.Source, func(markup.Aside) bool { return true })))...)
		}
	}
	return all
}

func pointsIn(pattern *regexp.Regexp, text string) (all []float64) {
	for _, found := range pattern.FindAllStringSubmatch(text, -1) {
		points, _ := strconv.ParseFloat(strings.Replace(strings.Join(found[1:], ""), ",", ".", 1), 64)
		all = append(all, points)
	}
	return all
}

func sum(points []float64) (total float64) {
	for _, p := range points {
		total += p
	}
	return total
}
