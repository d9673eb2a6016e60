package inbox

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/invariants/invariants/internal/course/homework"
	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/internal/course/workcopy"
)

// Pile is what one student handed in.
type Pile struct {
	roster.Student
	Listed bool   // they are in the class
	Late   bool   // as Canvas has it
	Files  []File // first those that were most surely theirs, and among those the latest
}

// The names that Moodle and Canvas give to what a student uploads. They are from
// Moodle's mod/assign/classes/downloader.php and Canvas's lib/content_zipper.rb.
var (
	moodleName = regexp.MustCompile(`(?:^|/)([^/]+)_(\d+)_assignsubmission_`)
	canvasName = regexp.MustCompile(`(?:^|/)(?:([^/_]*)_)?(LATE_)?(\d+|anon_\w+?)_(?:\d+_[^/]|(?:text|link)\.html)`)
	copyMark   = regexp.MustCompile(`(?i)(?:\.(?:ipynb|zip|txt|json|pdf|html|docx?|go))+$|-copy\d+| ?\(\d+\)|[ _-]copy\b`)
)

// sender returns who a learning system says uploaded a file.
func sender(path string) (s roster.Student, late, ok bool) {
	if found := moodleName.FindStringSubmatch(path); found != nil {
		return roster.Student{ID: found[2], Name: found[1], Keys: []string{"moodle:" + found[2]}}, false, true
	} else if found := canvasName.FindStringSubmatch(path); found != nil {
		return roster.Student{ID: found[3], Name: found[1], Keys: []string{"canvas:" + found[3]}}, found[2] != "" || found[1] == "LATE", true
	}
	return s, false, false
}

// How sure it is whose a file is, from least to most.
const (
	byItself = iota // its name, or the stamp in it
	byFolder
	bySystem
)

type sorter struct {
	sheet   string
	class   roster.Class
	piles   []*Pile
	senders map[int]string // the key of the sender whose files a student's pile has
}

// Sort returns a pile for each of a class, and then one for each other person who
// handed something in. It also returns the files that seem to be nobody's.
func Sort(files []File, sheet string, class roster.Class) (piles []*Pile, strays []File) {
	s := &sorter{sheet: sheet, class: class, senders: map[int]string{}}
	for _, student := range class {
		s.piles = append(s.piles, &Pile{Student: student, Listed: true})
	}
	for _, f := range files { // those whom the system names come before those whom only a stamp does
		if from, _, ok := sender(f.Path); ok && s.known(from) >= 0 {
			s.senders[s.known(from)] = from.Keys[0]
		}
	}
	sureness, wrapper := map[string]int{}, wrapper(files)
	files = slices.Clone(files)
	slices.SortStableFunc(files, func(a, b File) int { return len(a.Problem) - len(b.Problem) }) // a stamp may place its neighbours
	for _, f := range files {
		pile, sure := s.place(f, strings.TrimPrefix(f.Path, wrapper))
		if sureness[f.Path] = sure; pile == nil {
			strays = append(strays, f)
		} else {
			pile.Files = append(pile.Files, f)
		}
	}
	for _, pile := range s.piles {
		slices.SortStableFunc(pile.Files, func(a, b File) int {
			return cmp.Or(sureness[b.Path]-sureness[a.Path], b.Time.Compare(a.Time), len(b.Path)-len(a.Path), strings.Compare(b.Path, a.Path))
		})
	}
	return s.piles, strays
}

// wrapper returns the folders that hold everyone's files.
func wrapper(files []File) (prefix string) {
	for deeper := ""; ; {
		next := map[string]bool{}
		for _, f := range files {
			if first, _, inFolder := strings.Cut(strings.TrimPrefix(f.Path, deeper), "/"); inFolder {
				next[first+"/"] = true
			} else if workcopy.IsNotebook(first) {
				next[copyMark.ReplaceAllString(first, "")] = true
			}
		}
		if len(next) > 1 {
			return deeper
		}
		only := strings.Join(slices.Collect(maps.Keys(next)), "")
		if !strings.HasSuffix(only, "/") { // there is one student, and the last folder is theirs
			return prefix
		}
		prefix, deeper = deeper, deeper+only
	}
}

func (s *sorter) known(from roster.Student) int {
	if i := s.class.ByKey(from.Keys[0]); i >= 0 {
		return i
	}
	return s.class.ByName(from.Name)
}

func (s *sorter) named(name string) int {
	name = copyMark.ReplaceAllString(name, "")
	return max(s.class.ByKey(name), s.class.ByKey(strings.TrimPrefix(name, s.sheet+"-")))
}

// place finds a file's pile. Inside is its path within the wrapper.
func (s *sorter) place(f File, inside string) (*Pile, int) {
	stamped := -1
	if f.Notebook != nil {
		stamped = s.class.ByKey(homework.StampOf(f.Notebook.Metadata).Student)
	}
	parts := strings.Split(f.Path, "/")
	from, late, uploaded := sender(f.Path)
	for i, part := range parts {
		if at := s.named(part); at >= 0 && (!uploaded || s.known(from) < 0 && !moodleName.MatchString(f.Path) && i < len(parts)-1) {
			return s.piles[at], min(len(parts)-1-i, byFolder)
		} else if at := s.class.ByName(copyMark.ReplaceAllString(part, "")); at >= 0 && !uploaded {
			return s.piles[at], min(len(parts)-1-i, byFolder)
		}
	}
	if uploaded {
		pile := s.uploadedBy(from, stamped)
		pile.Late = pile.Late || late
		return pile, bySystem
	} else if stamped >= 0 {
		return s.piles[stamped], byItself
	} else if at := s.mentioned(inside); at >= 0 {
		return s.piles[at], byItself
	} else if len(s.class) > 0 && f.Notebook == nil && !workcopy.IsNotebook(f.Path) {
		return nil, byItself
	}
	first, _, _ := strings.Cut(inside, "/")
	first = copyMark.ReplaceAllString(first, "")
	return s.outsider(roster.Student{ID: first, Name: first, Keys: []string{strings.ToLower(first)}}), byItself
}

// uploadedBy trusts a stamp only if nobody else has uploaded as that student.
func (s *sorter) uploadedBy(from roster.Student, stamped int) *Pile {
	for i, key := range s.senders {
		if key == from.Keys[0] {
			return s.piles[i]
		}
	}
	for _, i := range []int{stamped, s.class.ByKey(from.ID)} {
		if i >= 0 && s.senders[i] == "" {
			s.senders[i] = from.Keys[0]
			return s.piles[i]
		}
	}
	return s.outsider(from)
}

// mentioned returns the only student whose id or name is among the words of a path, or -1.
func (s *sorter) mentioned(path string) int {
	words := strings.FieldsFunc(copyMark.ReplaceAllString(path, ""), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	found := map[int]bool{}
	for i, word := range words {
		if _, err := strconv.Atoi(word); err != nil || len(word) > 3 { // not the 2 of "homework 2"
			found[s.class.ByKey(word)] = true
		}
		for j := i + 2; j <= min(i+4, len(words)); j++ {
			found[s.class.ByName(strings.Join(words[i:j], ""))] = true
		}
	}
	if delete(found, -1); len(found) != 1 {
		return -1
	}
	return slices.Collect(maps.Keys(found))[0]
}

// outsider returns the pile of someone who is not in the class.
func (s *sorter) outsider(from roster.Student) *Pile {
	if i := slices.IndexFunc(s.piles, func(p *Pile) bool { return !p.Listed && p.Keys[0] == from.Keys[0] }); i >= 0 {
		return s.piles[i]
	}
	stem := cmp.Or(roster.SafeID(from.ID), "unknown")
	from.ID = stem
	for n := 2; slices.ContainsFunc(s.piles, func(p *Pile) bool { return strings.EqualFold(p.ID, from.ID) }); n++ {
		from.ID = fmt.Sprint(stem, "-", n)
	}
	s.piles = append(s.piles, &Pile{Student: from})
	return s.piles[len(s.piles)-1]
}
