package inbox

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/invariants/invariants/internal/course/workcopy"
	"github.com/invariants/invariants/internal/table"
)

// A Sender is who a platform says handed something in.
type Sender struct {
	Platform string `json:"platform"`
	ID       string `json:"id"`
	Name     string `json:"name,omitempty"`   // "" if marking is anonymous
	Upload   string `json:"upload,omitempty"` // Canvas's number for the file
	Late     bool   `json:"late,omitempty"`
}

// The platforms.
const (
	Moodle      = "Moodle"
	Blackboard  = "Blackboard"
	Brightspace = "Brightspace"
	Canvas      = "Canvas"
)

func (s Sender) key() string { return strings.ToLower(s.Platform + ":" + cmp.Or(s.ID, s.Name)) }

func (s Sender) String() string {
	return strings.Join(strings.Fields(s.Platform+"'s "+cmp.Or(s.Name, "user")+" "+s.ID), " ")
}

// A layout is how a platform names the files or folders at the top of a download. Moodle's is from its mod/assign/classes/downloader.php,
// and Canvas's from its lib/content_zipper.rb. The other two have no public source. Canvas's is the loosest, so it comes last.
type layout struct {
	platform string
	pattern  *regexp.Regexp
}

var layouts = []layout{
	{Moodle, regexp.MustCompile(`^(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_`)},
	{Blackboard, regexp.MustCompile(`^(?P<id>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_|(?P<receipt>\.txt$))`)},
	{Brightspace, regexp.MustCompile(`^(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?:(?P<day>\w{3} \d+, \d{4} \d\d?):?(?P<minute>\d\d [AP]M)|.*\d{4})`)},
	{Canvas, regexp.MustCompile(`^(?:(?P<late>(?i:late)_)|(?P<name>[^_]*)_(?P<late>(?i:late)_)?)?(?P<id>\d+|anon_\w+?)_(?:(?P<upload>\d+)_.|(?:text|link)\.html)`)},
}

// typedIn finds an answer in a receipt.
var typedIn = regexp.MustCompile(`Submission Field:[ \t\r]*\n?(\S.*)`)

// An entry is a file or a folder at the top of a download.
type entry struct {
	Sender
	receipt bool
	time    time.Time // if its name says when it was sent
}

func (l layout) read(name string) (e entry, ok bool) {
	found, parts := l.pattern.FindStringSubmatch(name), map[string]string{}
	for i, text := range found {
		parts[l.pattern.SubexpNames()[i]] += text
	}
	sent, err := time.Parse("Jan 2, 2006 3:04 PM", parts["day"]+":"+parts["minute"])
	if err != nil {
		sent, _ = time.Parse("2006-01-02-15-04-05", parts["time"])
	}
	return entry{Sender{l.platform, parts["id"], parts["name"], parts["upload"], parts["late"] != ""}, parts["receipt"] != "", sent}, found != nil
}

// Recognise finds the downloads among some files, and says who sent each file in them. It drops what a platform has added of its own.
func Recognise(files []File, class Class) []File {
	all, inside := make([]*File, len(files)), wrapper(files)
	for i := range files {
		all[i] = &files[i]
	}
	recognise(all, "", class)
	for _, f := range all {
		if f.From.Platform == "" {
			f.Inside = strings.TrimPrefix(f.Path, inside)
		}
	}
	return slices.DeleteFunc(files, func(f File) bool { return f.Path == "" })
}

// recognise gives a folder the one layout that fits most of its entries, and looks inside the entries that this leaves.
func recognise(files []*File, folder string, class Class) {
	below := map[string][]*File{}
	for _, f := range files {
		name, _, _ := strings.Cut(strings.TrimPrefix(f.Path, folder), "/")
		below[name] = append(below[name], f)
	}
	best, fits := "", map[string]map[string]entry{}
	for _, l := range layouts {
		fits[l.platform] = l.entries(below, class)
		if n := len(fits[l.platform]); n > len(fits[best]) && (l.platform != Canvas || isCanvas(fits[Canvas], len(below), class)) {
			best = l.platform
		}
	}
	for name, files := range below {
		e, sent := fits[best][name]
		for _, l := range layouts { // one that was added from elsewhere counts only if the class bears it out
			if other, ok := fits[l.platform][name]; !sent && ok && (l.platform != Canvas || class.link(other.Sender, -1).students != nil) {
				e, sent = other, true
			}
		}
		for _, f := range files {
			if f.From = e.Sender; !e.time.IsZero() {
				f.Time = e.time
			}
			if typed := typedIn.FindStringSubmatch(f.head); e.receipt && typed != nil && !strings.HasPrefix(typed[1], "There is no student submission") {
				f.Problem = "has text that was typed into Blackboard"
			} else if e.receipt || best == Brightspace && name == "index.html" {
				f.Path = ""
			}
		}
		if files = slices.DeleteFunc(files, func(f *File) bool { return !strings.HasPrefix(f.Path, folder+name+"/") }); !sent && files != nil && class.named(name, "") < 0 {
			recognise(files, folder+name+"/", class)
		}
	}
}

// entries reads the names that fit a layout, in the light of each other.
func (l layout) entries(below map[string][]*File, class Class) map[string]entry {
	all, ids, names, receipts := map[string]entry{}, map[string]bool{}, map[string]bool{}, map[string]string{}
	for name, files := range below {
		if e, ok := l.read(name); ok {
			all[name], ids[e.ID], names[e.Name] = e, true, true
			if who, _, _ := strings.Cut(strings.TrimPrefix(strings.SplitN(strings.ReplaceAll(files[0].head, "\r", ""), "\n", 2)[0], "Name: "), " ("); e.receipt {
				receipts[e.ID] = who
			}
		}
	}
	for name, e := range all {
		if l.platform == Blackboard {
			e.ID, e.Name = username(e.ID, slices.Collect(maps.Keys(ids)), class), receipts[e.ID]
		} else if l.platform == Moodle && (table.Fold(e.Name) == "participant" || len(names) == 1 && len(ids) > 2) {
			e.Name = ""
		} else if e.Name == "anon" {
			e.ID, e.Name = "anon_"+e.ID, ""
		}
		all[name] = e
	}
	return all
}

// username cuts the assignment's title from the front of a Blackboard name. Either may have underscores,
// so it takes the longest end that the class knows, or else what follows the title that all the names share.
func username(name string, all []string, class Class) string {
	cut := strings.Index(name, "_") + 1
	for i := cut - 1; i < len(name)-1; i++ {
		if name[i] != '_' {
			continue
		} else if slices.ContainsFunc(all, func(other string) bool { return !strings.HasPrefix(other, name[:i+1]) }) {
			break
		} else if cut = i + 1; class.students().ByKey(name[cut:]) >= 0 {
			break
		}
	}
	return name[cut:]
}

// isCanvas tells Canvas's names from students' own, such as hw_3_2026_ada. They must be most of a folder, and have a new number for each file.
func isCanvas(entries map[string]entry, of int, class Class) bool {
	uploads, ids := map[string]bool{}, map[string]bool{}
	for _, e := range entries {
		if class.link(e.Sender, -1).students != nil {
			return true
		} else if uploads[e.Upload] && e.Upload != "" {
			return false
		}
		uploads[e.Upload], ids[e.ID] = true, true
	}
	return 2*len(entries) > of && (len(ids) > 1 || len(entries) < 3)
}

var copyMark = regexp.MustCompile(`(?i)(?:\.(?:ipynb|zip|txt|json|pdf|html|docx?|go|jpe?g|png|heic))+$|-copy\d+| ?\(\d+\)|[ _-]copy\b`)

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
