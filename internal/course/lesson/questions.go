package lesson

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/notebook"
)

// Question is something that a student answers: a function, which may only give a number, or a proof.
type Question struct {
	Name   string // the function's, or one made from the proof's heading
	Title  string // the heading above it
	Points float64
	Doubt  string // about its points, if there is one

	// Cell calls the function's check, or is for the proof. It is -1 for a proof that has no such cell.
	Cell int
	// The cells from From up to To are about this question.
	From, To int

	Signature  string // the function's type; "" for a proof
	Starter    cell.Decl
	Check      string // what the function is given to, such as "tests.Check"
	Definition string // the name that Check begins with, if the notebook declares it and it has secrets
}

// IsProof reports whether the question is answered in words.
func (q Question) IsProof() bool { return q.Signature == "" }

// Kind returns "proof", "claim", "number" or "function".
func (q Question) Kind() string {
	if q.IsProof() {
		return "proof"
	} else if q.Signature == "func() string" && q.Definition == "" { // an expression, which is proved or refuted
		return "claim"
	} else if strings.HasPrefix(q.Signature, "func()") {
		return "number"
	}
	return "function"
}

var (
	heading = regexp.MustCompile(`(?m)^ {0,3}#{1,6}[ \t]+(.*?)[ \t#]*$`)
	// unnamed is what a proof's name leaves out of its heading. Stored marks go by that name, so this must not change.
	unnamed = regexp.MustCompile(`(?i)(?:[(\[]|, |worth )\s*\d+(?:[.,]\d+)? ?(?:points?|marks?|pts?)\b`)
	label   = regexp.MustCompile(`^\pL* ?\d+[a-z]?\b`)
)

// lastIn returns the first group of the last match in Markdown, outside its code.
func lastIn(pattern *regexp.Regexp, c notebook.Cell) (text string) {
	for _, at := range pattern.FindAllStringSubmatchIndex(markup.Prose(c.Source), -1) {
		if c.Type == notebook.Markdown {
			text = c.Source[at[2]:at[3]]
		}
	}
	return text
}

// Title returns the notebook's first heading, or "".
func (l *Lesson) Title() string {
	for _, c := range l.Cells {
		if found := heading.FindStringSubmatch(c.Source); found != nil && c.Type == notebook.Markdown && SecretOf(c) == Public {
			return found[1]
		}
	}
	return ""
}

// Questions lists what the notebook asks, in order.
func (l *Lesson) Questions() (all []Question) {
	from, title := 0, ""
	for i, c := range l.Cells {
		if SecretOf(c) != Public {
			continue
		}
		if l.opens(i) {
			// A proof takes in a heading that has the cell above to itself.
			if own := lastIn(heading, c); own != "" || i == 0 || from != i-1 || lastIn(heading, l.Cells[from]) == "" || Tagged(l.Cells[from], ProofTag) {
				from, title = i, cmp.Or(own, title)
			}
		}
		to := i + 1
		for to < len(l.Cells) && !l.opens(to) {
			to++
		}
		q := Question{Title: title, Cell: i, From: from, To: to}
		if Tagged(c, ProofTag) && !slices.ContainsFunc(l.Cells[i:to], isAnswer) {
			q.Cell = -1
		}
		if q.Cell < 0 || isAnswer(c) {
			all = append(all, q)
		}
		for _, q := range l.checks(i, q) {
			if !slices.ContainsFunc(all, func(other Question) bool { return other.Name == q.Name }) {
				all = append(all, q)
			}
		}
	}
	l.name(all)
	l.price(all)
	return all
}

func isAnswer(c notebook.Cell) bool {
	return Tagged(c, AnswerTag) || strings.TrimSpace(c.Source) == Unanswered
}

// opens reports whether a cell begins a new part of the notebook.
func (l *Lesson) opens(i int) bool {
	c := l.Cells[i]
	shown := notebook.Cell{Type: c.Type, Source: markup.Remove(c.Source, func(markup.Aside) bool { return true })}
	return SecretOf(c) == Public && !isAnswer(c) && (Tagged(c, ProofTag) || lastIn(heading, shown) != "")
}

// answerless lists the ways to make an exercise that holds no reference answer.
var answerless = []string{"exercise.Invariant", "exercise.Losing", "exercise.Kept"}

// checks finds where a cell's main gives one of the notebook's functions to a check.
func (l *Lesson) checks(i int, q Question) (found []Question) {
	main, ok := Find(l.Decls[i], "main")
	if !ok || !l.Uses("exercise") {
		return nil
	}
	memory := l.Memory(i)
	for _, call := range Calls(main, "") {
		if len(call.Args) != 1 {
			continue
		}
		starter, declared := Find(memory, call.Args[0])
		if !declared || starter.Kind != token.FUNC || SecretOf(l.Cells[Index(starter)]) != Public {
			continue
		}
		q.Name, q.Cell, q.Starter, q.Check, q.Definition = call.Args[0], i, starter, call.Callee, strings.TrimSuffix(call.Callee, ".Check")
		if _, isReference := Find(Needs(memory, q.Definition), q.Name); isReference {
			continue
		} else if pkg, name, _ := strings.Cut(call.Callee, "."); pkg == "exercise" && token.IsIdentifier(name) || slices.ContainsFunc(answerless, func(maker string) bool {
			return strings.HasPrefix(call.Callee, maker+"(") || Reaches(memory, q.Definition, maker)
		}) {
			q.Definition = ""
		} else if !Reaches(memory, q.Definition, Define) && !Reaches(memory, q.Definition, "exercise.Sealed") {
			continue
		}
		for node, text := range nodes(starter) {
			if f, ok := node.(*ast.FuncDecl); ok {
				q.Signature = "func" + text(f.Type.Params)
				if f.Type.Results != nil {
					q.Signature += " " + text(f.Type.Results)
				}
			}
		}
		found = append(found, q)
	}
	return found
}

// name calls a proof after its heading, so that its name outlasts a new question above it.
func (l *Lesson) name(all []Question) {
	for i, q := range all {
		if q.IsProof() {
			title := strings.TrimSpace(unnamed.ReplaceAllString(q.Title, ""))
			stem := cmp.Or(label.FindString(title), words(title))
			if stem = strings.ReplaceAll(strings.ToLower(stem), " ", ""); stem == "" || stem[0] <= '9' {
				stem = "proof" + stem
			}
			name := stem
			for n := 2; slices.ContainsFunc(all, func(other Question) bool { return other.Name == name }); n++ {
				name = fmt.Sprint(stem, "_", n)
			}
			all[i].Name = name
		}
	}
}

// Scheme returns the prose about a question that is for the teacher: its marking scheme first, and then its model answer.
func (l *Lesson) Scheme(q Question) (cells []notebook.Cell) {
	for _, secret := range []Secret{Note, Solution} {
		for _, c := range l.Cells[q.From:q.To] {
			if c.Type != notebook.Markdown || Tagged(c, PaperTag) {
				continue
			} else if SecretOf(c) == secret {
				cells = append(cells, c)
			}
			for _, fold := range markup.Asides(c.Source) {
				if SecretOf(c) == Public && FoldSecret(c, fold) == secret && !fold.Comment {
					cells = append(cells, notebook.Cell{Type: c.Type, Source: fold.Body, Attachments: c.Attachments})
				}
			}
		}
	}
	return cells
}

// Statement returns the prose that asks a question, without its hints.
func (l *Lesson) Statement(q Question) (cells []notebook.Cell) {
	for _, c := range l.Cells[q.From:max(q.Cell, q.From+1)] {
		if c.Source = markup.Remove(c.Source, func(markup.Aside) bool { return true }); c.Type == notebook.Markdown && SecretOf(c) == Public && !isAnswer(c) {
			c.Source = heading.ReplaceAllString(c.Source, "")
			cells = append(cells, c)
		}
	}
	return cells
}
