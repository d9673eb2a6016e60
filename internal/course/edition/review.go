package edition

import (
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/notebook"
)

var (
	// lead matches what labels some text: a heading, words in bold or italics, a few words and a colon, a directive, a table's heading or a class.
	lead = regexp.MustCompile(`(?m)^[ \t>]*(?:#+ +(.+)|[*_]{1,2}([^*_\n]{1,50})[*_]|<(?:b|strong|h\d)>([^<\n]+)|((?:[\pL'’]+ ){0,3}[\pL'’]+) ?\d*[:.=]|[:\x60]{3,} ?\{?([\w-]+))|` +
		`\*\*([^*\n]{1,20}):\*\*|\| *((?i:answer|solution)s?) *\|.*\n *\|? *:?-|class=["']([^"']*)`)
	linkComment = regexp.MustCompile(`(?m)^\[(?://|comment)\]: *(?:#|<>) *(.*)`)
	codeComment = regexp.MustCompile(`(?m)(?://|/\*)\s*((?:[\pL'’]+ ){0,2}[\pL'’]+) ?\d*(?:[:=]|\s*$)`)
	word        = regexp.MustCompile(`\pL+`)
	unseen      = regexp.MustCompile(`(?i)display: *none|visibility: *hidden|<\w+[^>]* hidden\b`)
	// plainlyTheirs matches the titles of folds that are there for students to open.
	plainlyTheirs = regexp.MustCompile(`(?i)^\PL*(?:hint|tip|what you should|set-?up)`)
	shyTag        = regexp.MustCompile(`(?i)^(?:hid(?:e|den)|remove|draft|todo|key|ans$|marks?$)`)
)

// review names what is doubtful in a copy.
func (e *Edition) review(sample *Copy) {
	theirs := lesson.Read(sample.Notebook)
	for i, c := range sample.Cells {
		origin := sample.Origins[i]
		if c.Type != notebook.Code && lesson.Tagged(c, lesson.KeepTag) {
			continue
		}
		if j := slices.IndexFunc(c.Tags(), shyTag.MatchString); j >= 0 && !lesson.Tagged(c, lesson.HideCodeTag) {
			e.doubt(origin, "it is tagged %q; tag it teacher if it is not for students", c.Tags()[j])
		}
		for _, tag := range c.Tags() {
			for _, meant := range []string{"teacher", "solution", lesson.ProofTag, lesson.ExerciseTag} {
				if isMisspelt(strings.ToLower(tag), meant) && !lesson.Tagged(c, meant) && lesson.Classify(tag) == lesson.Public {
					e.doubt(origin, "its tag %q means nothing; did you mean %s?", tag, meant)
				}
			}
		}
		if e.options.Allowed > lesson.Public {
			continue
		}
		if c.Type == notebook.Code {
			e.reviewCode(theirs, i, origin)
		} else {
			e.reviewProse(c, origin)
		}
	}
	for i, c := range e.lesson.Cells {
		for _, guess := range lesson.Guesses(e.options.Allowed, c) {
			e.doubt(i, "%s", guess)
		}
		if e.withheld(i) && lesson.Tagged(c, lesson.KeepTag) {
			e.doubt(i, "it is left out in spite of its tag %s, as it is also marked as a solution or a note", lesson.KeepTag)
		} else if !e.withheld(i) && e.isSecret(i) {
			e.reviewHelpers(i)
		}
	}
	for _, i := range e.lesson.Unasked(e.questions) {
		e.doubt(i, "its heading gives points, but nothing under it will be marked; tag the question proof, or give it a starter and a check")
	}
	for _, q := range e.questions {
		if q.Doubt != "" {
			e.doubt(q.From, "%s", q.Doubt)
		}
	}
	for k, v := range e.values {
		if _, given := sample.Numbers[k.name]; given && v.baked && !e.withheld(k.cell) && !strings.Contains(e.prose, "{{"+k.name+"}}") && !strings.Contains(e.prose, "`"+k.name+"`") {
			e.doubt(k.cell, "students can read %s, which the prose does not show; if it is an answer, draw it in a cell tagged teacher", k.name)
		}
		if v.rule != "" {
			e.doubt(k.cell, "students get the rule that %s gives to Accept, since their checks need it", k.name)
		}
	}
}

// isMisspelt reports whether two words differ, and are the same once a letter is dropped from either or both.
func isMisspelt(a, b string) bool {
	without := func(word string, i int) string { return word[:i] + word[min(i+1, len(word)):] }
	for i := 0; i < (len(a)+1)*(len(b)+1) && len(a) <= len(b)+1; i++ {
		if a != b && without(a, i/(len(b)+1)) == without(b, i%(len(b)+1)) {
			return true
		}
	}
	return false
}

// reviewHelpers names what students lose with the definition of an exercise, if their prose mentions it or no exercise uses it.
func (e *Edition) reviewHelpers(i int) {
	defines := func(d cell.Decl) bool { return d.Uses(lesson.Define) }
	used := slices.Concat(e.lesson.Memory(i).Needed(defines), e.lesson.Memory(len(e.lesson.Cells)-1).Needed(defines))
	for _, d := range e.lesson.Decls[i] {
		same := func(other cell.Decl) bool { return keyOf(other) == keyOf(d) }
		if len(d.Names) == 0 || d.Kind == token.IMPORT || d.Is("main") || defines(d) || slices.ContainsFunc(e.plans[i].decls, same) {
			continue
		}
		if name := d.Names[0]; !slices.ContainsFunc(used, same) || strings.Contains(e.prose, "`"+name+"`") || strings.Contains(e.prose, "`"+name+"(") {
			e.doubt(i, "students do not get %s, as it is in a cell that defines an exercise; move it to a cell of its own if they should", name)
		}
	}
}

// secretLabel returns the first group of a pattern's matches that is a few words that sound like the teacher's.
func secretLabel(pattern *regexp.Regexp, text string) string {
	for _, groups := range pattern.FindAllStringSubmatch(text, -1) {
		if label := strings.Join(groups[1:], ""); len(word.FindAllString(label, 7)) < map[lesson.Secret]int{lesson.Solution: 5, lesson.Note: 7}[lesson.Classify(strings.Replace(label+" ", "Ans ", "Answer ", 1))] && !strings.Contains(strings.ToLower(label), "your") {
			return strings.TrimSpace(label)
		}
	}
	return ""
}

// SecretPart returns the label of a part of some Markdown that sounds like the teacher's, as "Answer:" does, or "".
func SecretPart(source string) string { return secretLabel(lead, markup.Prose(source)) }

func (e *Edition) reviewProse(c notebook.Cell, origin int) {
	for _, aside := range markup.Asides(c.Source) {
		if aside.Comment {
			e.doubt(origin, "students can read the comment %.40q in its source", aside.Title)
		} else if _, rest, _ := strings.Cut(strings.ToLower(aside.Title), "hint"); lesson.Classify(rest) != lesson.Public {
			e.doubt(origin, "students get the fold %.40q, as it is a hint", aside.Title)
		} else if !plainlyTheirs.MatchString(aside.Title) {
			e.doubt(origin, "students get the fold %.40q; call it Solution if they should not, or tag the cell for-students if they should", aside.Title)
		}
	}
	switch prose := markup.Prose(c.Source); {
	case lesson.Tagged(c, lesson.AnswerTag) && (len(c.Source) > 2*len(lesson.Unanswered) || len(c.Source) > 15 && !strings.Contains(strings.ToLower(c.Source), "here")):
		e.doubt(origin, "the cell for the student's proof has text in it; move any answer to a fold called Model answer")
	case linkComment.MatchString(prose):
		e.doubt(origin, "students can read the comment %.40q in its source", linkComment.FindStringSubmatch(prose)[1])
	case secretLabel(lead, prose) != "":
		e.doubt(origin, "it has a part called %.40q; tag the cell solution or teacher if it is not for students", secretLabel(lead, prose))
	case unseen.MatchString(prose):
		e.doubt(origin, "students can read its hidden text in its source")
	}
}

func (e *Edition) reviewCode(theirs *lesson.Lesson, i, origin int) {
	c := theirs.Cells[i]
	if label := secretLabel(codeComment, c.Source); label != "" {
		e.doubt(origin, "it has a comment that begins %.40q", label)
	}
	starters := slices.DeleteFunc(slices.Clone(theirs.Decls[i]), func(d cell.Decl) bool {
		return d.Kind != token.FUNC || !slices.ContainsFunc(e.questions, func(q lesson.Question) bool { return d.Is(q.Name) })
	})
	for _, d := range starters {
		if !d.Uses("exercise.TODO") || returns(d.Source()) {
			e.doubt(origin, "%s may hold an answer; a starter's body is panic(exercise.TODO)", d.Names[0])
		}
	}
	if len(starters) == 0 && lesson.Tagged(c, lesson.ExerciseTag) && !strings.Contains(c.Source, "exercise.TODO") &&
		!slices.ContainsFunc(e.questions, func(q lesson.Question) bool { return q.Cell == origin }) {
		e.doubt(origin, "this exercise may hold an answer, as it has no panic(exercise.TODO)")
	}
}

var returning = regexp.MustCompile(`(?m)(^|[{;]|//)\s*return\b(.*)`)

// returns reports whether some Go has a return statement, even one that is commented out.
func returns(source string) bool {
	return slices.ContainsFunc(returning.FindAllStringSubmatch(source, -1), func(found []string) bool {
		_, err := parser.ParseExpr("f(" + found[2] + ")")
		return found[1] != "//" || err == nil
	})
}
