package inbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/internal/course/workcopy"
)

// Pile is what one person handed in.
type Pile struct {
	Member
	Files []File   // the latest first
	Team  []string // the ids of all who share one of those
	Doubt string   // why it is not known what they handed in
	Lent  string   // a file that was issued to them, and is someone else's
}

// A Placing says whose a file is, and why.
type Placing struct {
	File
	Owners []*Pile
	Reason string
}

// Corrected is the reason for an owner that the teacher gave.
const Corrected = "you said so"

type sorter struct {
	sheet     string
	class     Class
	piles     []*Pile // those of the class first, in its order
	outsiders map[string]*Pile
	links     map[string]link // by the sender's key
}

// Sort returns a pile for each of a class, and then for each other person who handed something in. A file's owners are those in
// the teacher's corrections, by its identity; or else its sender; or else whom its path names; or else whom it was issued to.
func Sort(files []File, sheet string, class Class, corrections map[string][]string) (piles []*Pile, placings []Placing) {
	s := &sorter{sheet: sheet, class: class, outsiders: map[string]*Pile{}, links: map[string]link{}}
	for _, m := range class {
		s.piles = append(s.piles, &Pile{Member: m})
	}
	files = slices.Clone(files)
	slices.SortStableFunc(files, func(a, b File) int {
		return cmp.Or(b.Run-a.Run, b.Time.Compare(a.Time), len(b.Path)-len(a.Path), strings.Compare(b.Path, a.Path))
	})
	taught := map[string][]string{} // what the teacher has said of a sender's latest file to be corrected
	for _, f := range slices.Backward(files) {
		if ids := corrections[f.Identity()]; len(ids) > 0 && f.From.Platform != "" {
			taught[f.From.key()] = ids
		}
	}
	s.linkSenders(slices.DeleteFunc(slices.Clone(files), func(f File) bool {
		_, corrected := corrections[f.Identity()]
		return corrected || f.From.Platform == ""
	}), taught)
	for _, f := range files {
		p := Placing{File: f}
		if ids, corrected := corrections[f.Identity()]; corrected {
			p.Owners, p.Reason = s.withIDs(ids), Corrected
		} else if f.From.Platform == "" {
			p.Owners, p.Reason = s.loose(f)
		} else if l := s.links[f.From.key()]; l.students == nil && taught[f.From.key()] != nil {
			p.Owners, p.Reason = s.withIDs(taught[f.From.key()]), fmt.Sprintf("you said so of another file from %v", f.From)
		} else {
			p.Owners, p.Reason = s.sent(f.From, l)
			f.Own = l.how != inGroup
		}
		for _, pile := range p.Owners {
			pile.Files, pile.Late = append(pile.Files, f), pile.Late || f.From.Late
			for _, other := range p.Owners {
				pile.Team = append(pile.Team, other.ID)
			}
		}
		if i := s.stamped(f); i >= 0 && p.Owners != nil && !slices.Contains(p.Owners, s.piles[i]) {
			s.piles[i].Lent, p.Reason = f.Path, p.Reason+"; it was issued to "+class[i].ID
		}
		placings = append(placings, p)
	}
	slices.SortStableFunc(placings, func(a, b Placing) int { return strings.Compare(a.Path, b.Path) })
	return slices.DeleteFunc(s.piles, func(p *Pile) bool { return !p.Listed && p.Files == nil && p.Doubt == "" }), placings
}

func (s *sorter) stamped(f File) int {
	if id := f.Stamp().Student; id != "" {
		return slices.IndexFunc(s.class, func(m Member) bool { return m.Listed && strings.EqualFold(m.ID, id) })
	}
	return -1
}

// linkSenders finds which of the class each sender is. A student cannot be two senders on one platform.
func (s *sorter) linkSenders(files []File, taught map[string][]string) {
	var senders []Sender
	stamps := map[string]int{} // of the sender's latest notebook that has one
	for _, f := range files {
		if _, met := stamps[f.From.key()]; !met {
			senders, stamps[f.From.key()] = append(senders, f.From), -1
		}
		if stamps[f.From.key()] < 0 {
			stamps[f.From.key()] = s.stamped(f)
		}
	}
	nameless := s.class.where(func(m Member) bool { return m.Listed && m.names != nil }) == nil
	rivals, rows := map[string][]Sender{}, map[string]int{}
	for _, from := range senders {
		l, stamped := s.class.link(from, stamps[from.key()]), stamps[from.key()]
		// Only where nobody's name can be known does the stamp say who a sender is. The mark still goes to the sender's own row.
		if unnamed := from.Name == "" && from.Platform != Blackboard || nameless; unnamed && stamped >= 0 && taught[from.key()] == nil &&
			(l.students == nil || len(l.students) == 1 && !s.class[l.students[0]].Listed && s.class[l.students[0]].names == nil) {
			if rows[from.key()] = -1; l.students != nil {
				rows[from.key()] = s.class[l.students[0]].Row
			}
			l = link{students: []int{stamped}, how: "student to whom the notebook was issued, as no name can be matched"}
		}
		if s.links[from.key()] = l; len(l.students) == 1 {
			place := fmt.Sprint(from.Platform, l.students[0])
			rivals[place] = append(rivals[place], from)
		}
	}
	for _, all := range rivals {
		pile := s.piles[s.links[all[0].key()].students[0]]
		certain := slices.DeleteFunc(slices.Clone(all), func(from Sender) bool { return !s.links[from.key()].certain })
		if len(all) > 1 && len(certain) != 1 {
			pile.Doubt = fmt.Sprintf("both %v and %v could be them", all[0], all[1])
		}
		for _, from := range all {
			row, byStamp := rows[from.key()]
			if len(all) > 1 && (len(certain) != 1 || from != certain[0]) {
				s.links[from.key()] = link{students: s.class.where(func(m Member) bool { return byStamp && row >= 0 && m.Row == row }), how: "sender alone, as one of several who could be " + pile.ID}
			} else if byStamp {
				pile.Row = row
			}
		}
	}
}

func (s *sorter) sent(from Sender, l link) (owners []*Pile, reason string) {
	for _, i := range l.students {
		owners = append(owners, s.piles[i])
	}
	if owners == nil {
		return s.outsider(from.key(), cmp.Or(from.ID, from.Name), from.Name), fmt.Sprintf("it is from %v, and goes to the %s", from, cmp.Or(l.how, "sender alone, who is not on the roster"))
	}
	return owners, fmt.Sprintf("it is from %v, and goes to the %s", from, l.how)
}

// loose places a file that is in no download.
func (s *sorter) loose(f File) ([]*Pile, string) {
	for part := range strings.SplitSeq(f.Path, "/") {
		if i := s.class.named(part, s.sheet); i >= 0 {
			return s.piles[i : i+1 : i+1], fmt.Sprintf("%q names them", part)
		}
	}
	switch stamped, mentioned := s.stamped(f), s.class.mentioned(f.Inside); {
	case stamped >= 0 && (mentioned == nil || slices.Contains(mentioned, stamped)):
		return s.piles[stamped : stamped+1 : stamped+1], "it was issued to them"
	case stamped < 0 && len(mentioned) == 1:
		return s.piles[mentioned[0] : mentioned[0]+1 : mentioned[0]+1], "its path mentions them"
	case mentioned != nil && f.Notebook != nil:
		reason := "its path mentions " + s.class[mentioned[0]].ID + " and others"
		if stamped >= 0 {
			reason = fmt.Sprintf("its path mentions %s, but it was issued to %s", s.class[mentioned[0]].ID, s.class[stamped].ID)
		}
		for _, i := range mentioned {
			s.piles[i].Doubt = f.Path + " may be theirs"
		}
		return nil, reason
	case len(s.class) > 0 && f.Notebook == nil && !workcopy.IsNotebook(f.Path):
		return nil, "nothing says whose it is"
	}
	first, _, _ := strings.Cut(f.Inside, "/")
	first = copyMark.ReplaceAllString(first, "")
	return s.outsider(strings.ToLower(first), first, first), fmt.Sprintf("%q is nobody on the roster", first)
}

func (s *sorter) withIDs(ids []string) (owners []*Pile) {
	for _, id := range ids {
		if i := slices.IndexFunc(s.piles, func(p *Pile) bool { return strings.EqualFold(p.ID, id) }); i >= 0 {
			owners = append(owners, s.piles[i])
		} else {
			owners = append(owners, s.outsider(strings.ToLower(id), id, id)...)
		}
	}
	return owners
}

// outsider returns the pile of someone who is not in the class.
func (s *sorter) outsider(key, id, name string) []*Pile {
	if s.outsiders[key] == nil {
		stem := cmp.Or(roster.SafeID(id), "unknown")
		id = stem
		for n := 2; slices.ContainsFunc(s.piles, func(p *Pile) bool { return strings.EqualFold(p.ID, id) }); n++ {
			id = fmt.Sprint(stem, "-", n)
		}
		s.outsiders[key] = &Pile{Member: Member{Student: roster.Student{ID: id, Name: cmp.Or(name, id)}, Row: -1}}
		s.piles = append(s.piles, s.outsiders[key])
	}
	return []*Pile{s.outsiders[key]}
}
