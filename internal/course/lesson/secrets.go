package lesson

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/notebook"
)

// A Secret is a kind of thing that students do not get, in rising order of secrecy.
type Secret int

// The kinds of Secret.
const (
	Public   Secret = iota
	Solution        // which a teacher may release later
	Note            // for the teacher alone
)

func anyOf(words string) *regexp.Regexp { return regexp.MustCompile(`(?:^| )(?:` + words + `)(?: |$)`) }

var (
	solutionWords = anyOf(`(?:model|sample|worked|full)?(?:solutions?|answers?)(?:key)?|solns?|sols?|(?:model|sample|worked|full|reference|correct) ?(?:proofs?|code)|` +
		`(?:muster)?l(?:ö|oe)sung(?:en)?|antwort(?:en)?|soluci[oó]n(?:es)?|respuestas?|soluzion[ei]|rispost[ae]|solu[cç][aã]o|respostas?|corrig[eé]s?|r[eé]ponses?|oplossing(?:en)?|решени[ея]|ответы?`)
	noteWords = anyOf(`(?:teacher|instructor|lecturer|tutor|marker|grader|examiner)s?(?:only|notes?)?|(?:teaching|speaker|presenter) notes?|staff|for tas?|tas? only|for me|notes? to self|` +
		`marking|grading|mark ?schemes?|rubrics?|hidden tests?|not for students?|do not (?:share|distribute|release)`)
	noteTags     = anyOf(`^(?:notes?|private|secret|remove cell)$`)
	studentsTags = anyOf(`^(?:your|no|student)`)
	hint         = anyOf(`^hints?`)
	// declared matches the titles of folds that the manual gives. Any other is judged by its keywords.
	declared     = regexp.MustCompile(`(?i)^\PL*(?:solutions?|model answer|teacher\PL?s note)\PL*(?:\pL\))?(?:$|:)`)
	camelBump    = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	notLetters   = regexp.MustCompile(`\PL+`)
	markedRegion = regexp.MustCompile(`(?ims)^([ \t]*)[^\w\n]*BEGIN (SOLUTION|HIDDEN TESTS?|MARK SCHEME)[^\w\n]*$.*?(?:^[^\w\n]*END (?:SOLUTION|HIDDEN TESTS?|MARK SCHEME)[^\w\n]*$|\z)`)
	// namedRegion matches an environment of LaTeX, or a division of Quarto or MyST.
	namedRegion = regexp.MustCompile(`(?ms)^\\begin\{(solution|answer)s?\}.*?\\end\{(?:solution|answer)s?\}|^:{3,} ?\{?\.?(solution|answer)s?\b.*?^:{3,}[ \t]*$`)
)

// words spells a tag, a title or a file's name in one way.
func words(label string) string {
	return strings.TrimSpace(notLetters.ReplaceAllString(strings.ToLower(camelBump.ReplaceAllString(label, "$1 $2")), " "))
}

// Classify tells what a tag, a fold's title or a file's name says of the thing that it labels.
func Classify(label string) Secret {
	switch label = words(label); {
	case hint.MatchString(label):
	case noteWords.MatchString(label):
		return Note
	case solutionWords.MatchString(label):
		return Solution
	}
	return Public
}

// Tagged reports whether a cell has a tag, however it is spelled.
func Tagged(c notebook.Cell, tag string) bool {
	return slices.ContainsFunc(c.Tags(), func(have string) bool { return words(have) == words(tag) })
}

// SlideType returns a cell's slide type, or "".
func SlideType(c notebook.Cell) string {
	slideshow, _ := c.Metadata["slideshow"].(map[string]any)
	kind, _ := slideshow["slide_type"].(string)
	return strings.ToLower(kind)
}

// SecretOf tells what a whole cell is, by its tags and its slide type.
func SecretOf(c notebook.Cell) Secret { return secretOf(c, !Tagged(c, KeepTag)) }

// FoldSecret tells what one of a cell's folds or comments is, by its title.
func FoldSecret(c notebook.Cell, fold markup.Aside) Secret {
	return foldSecret(fold, !Tagged(c, KeepTag))
}

func foldSecret(fold markup.Aside, byKeyword bool) Secret {
	if byKeyword || declared.MatchString(fold.Title) {
		return Classify(fold.Title)
	}
	return Public
}

func tagSecret(tag string, byKeyword bool) Secret {
	switch tag = words(tag); {
	case tag == words(PaperTag): // it holds its own answers
		return Note
	case !byKeyword && tag != "solution" && tag != "teacher" || studentsTags.MatchString(tag):
		return Public
	case noteTags.MatchString(tag):
		return Note
	}
	return Classify(tag)
}

// Guesses describes what in a cell is more secret than some kind only because of a keyword, or of a fold that is not closed.
func Guesses(allowed Secret, c notebook.Cell) (found []string) {
	if secretOf(c, false) > allowed {
		return nil
	} else if i := slices.IndexFunc(c.Tags(), func(tag string) bool { return tagSecret(tag, !Tagged(c, KeepTag)) > allowed }); i >= 0 {
		return []string{fmt.Sprintf("it is left out because of its tag %q; tag it teacher or solution if that is right, or %s to keep it", c.Tags()[i], KeepTag)}
	}
	for _, fold := range markup.Asides(c.Source) {
		if c.Type != notebook.Code && !fold.Comment && FoldSecret(c, fold) > allowed && !fold.Closed {
			found = append(found, fmt.Sprintf("the fold %.60q is never closed, so the rest of the cell is left out with it; end it with </details>", fold.Title))
		}
	}
	if Tagged(c, KeepTag) {
		return found
	}
	for _, fold := range markup.Asides(without(allowed, c, false)) {
		if kind := map[bool]string{true: "comment", false: "fold"}[fold.Comment]; c.Type != notebook.Code && Classify(fold.Title) > allowed {
			found = append(found, fmt.Sprintf("the %s %.60q is left out because of a word such as answer, solution or marking; "+
				"begin it with \"Solution:\" or \"Teacher's note:\" if that is right, or tag the cell %s to keep it", kind, fold.Title, KeepTag))
		}
	}
	return found
}

func secretOf(c notebook.Cell, byKeyword bool) (secret Secret) {
	for _, tag := range c.Tags() {
		secret = max(secret, tagSecret(tag, byKeyword))
	}
	// As nbgrader and the extension exercise2 mark a cell that is all solution.
	graded, _ := c.Metadata["nbgrader"].(map[string]any)
	if graded["solution"] == true && !markedRegion.MatchString(c.Source) && !strings.Contains(c.Source, "exercise.TODO") ||
		c.Metadata["solution2"] != nil && c.Metadata["solution2_first"] != true {
		secret = max(secret, Solution)
	}
	if secret == Public && SlideType(c) == "notes" {
		return Note
	}
	return secret
}

// Without returns a cell's source without the parts that are more secret than some
// kind: folds, comments, and what lies between nbgrader's or Otter's BEGIN and END lines.
func Without(allowed Secret, c notebook.Cell) string { return without(allowed, c, !Tagged(c, KeepTag)) }

func without(allowed Secret, c notebook.Cell, byKeyword bool) string {
	source, code := c.Source, c.Type == notebook.Code
	rest, depth := source, 0 // of the braces round a region
	source = markedRegion.ReplaceAllStringFunc(source, func(region string) string {
		found := markedRegion.FindStringSubmatch(region)
		before, after, _ := strings.Cut(rest, region)
		rest, depth = after, depth+strings.Count(before, "{")-strings.Count(before, "}")
		switch secret := Classify(found[2]); {
		case secret <= allowed:
			return region
		case code && secret == Solution && depth > 0:
			return found[1] + "panic(exercise.TODO) // replace this line with your answer"
		}
		return ""
	})
	if code {
		return source
	} else if allowed == Public {
		source = namedRegion.ReplaceAllString(source, "")
	}
	return markup.Remove(source, func(a markup.Aside) bool { return foldSecret(a, byKeyword) > allowed })
}
