package controls

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
)

// value is display.Host.Value.
func (r run) value(label, dflt, otherwise string) string {
	for _, key := range []string{label, pipe.KeyIfDefault(label, dflt)} {
		if value, ok := r.values[key]; ok {
			return value
		}
	}
	return otherwise
}

// game is a cell with a box that sets the start of a board. The move "bad" fails, and "no" is illegal.
func game(dflt string) func(run) error {
	return func(r run) error {
		start := r.value("start", dflt, dflt)
		r.offer(pipe.Control{Kind: pipe.KindText, Label: "start", Default: dflt, Value: start})
		moves := strings.Fields(strings.ReplaceAll(r.value("board", start, ""), "no", ""))
		if strings.Contains(fmt.Sprint(moves), "bad") {
			return errors.New("failed")
		}
		r.offer(pipe.Control{Kind: pipe.KindBoard, Label: "board", Default: start, Value: strings.Join(moves, "\n"), Example: "e"})
		r.print(start, moves)
		return nil
	}
}

func (p *page) act(actions ...string) *page {
	for _, a := range actions {
		do, move, _ := strings.Cut(a, " ")
		p.open["board"].Act(Action{Do: do, Move: move})
	}
	p.panel.Refresh(p.t.Context())
	return p
}

func TestClicksAddUpAndCanBeTakenBack(t *testing.T) {
	p := start(t, &Set{attended: true}, "a", game("s"))
	p.act("move a", "move no", "move b").want("[start] [board] s[a b]")
	p.act("undo").want("[start] [board] s[a]")
	p.act("restart").act("restart").want("[start] [board] s[]")
	p.act("undo").want("[start] [board] s[a]")
	p.act("example").want("[start] [board] s[e]")
	p.act("undo").want("[start] [board] s[a]")
	p.act("move bad").want("[start] [board] failed")
	p.act("move c").want("[start] [board] s[a c]")
	p.move("start", "t").want("[start] [board] t[]")
	p.move("start", "s").want("[start] [board] s[a c]")
	if p.act("undo", "undo", "undo", "nonsense", "move x\ny").want("[start] [board] s[]"); p.open["board"].CanUndo() || len(p.panel.Saved().Controls) > 0 {
		t.Errorf("at the start, it saves %v", p.panel.Saved())
	}
}

func TestAClickCountsOnlyInTheGameThatWasSeen(t *testing.T) {
	p := start(t, &Set{attended: true}, "a", game("s"))
	click := func(start string) *page {
		p.open["board"].Act(Action{Do: "move", Move: "a", Start: start})
		return p.act()
	}
	p.open["start"].Move("t") // the click comes before the run that this asks for
	click("s").want("[start] [board] t[]")
	click("s").want("[start] [board] t[]")
	click("t").want("[start] [board] t[a]")
}

// talkative is a cell that begins with a board whose moves print. The move "stop" ends it, and "bad" fails.
func talkative(r run) error {
	r.print("above")
	moves := strings.Fields(r.value("board", "s", ""))
	if len(moves) > 0 {
		r.emit(output.Display(notebook.Bundle{"text/plain": "", pipe.MIMEReplay: map[string]any{}}))
	}
	for _, move := range moves {
		if r.print(move); move == "stop" {
			return nil
		} else if move == "bad" {
			return errors.New("failed")
		}
	}
	r.offer(pipe.Control{Kind: pipe.KindBoard, Label: "board", Default: "s", Value: strings.Join(moves, "\n")})
	r.print("below")
	return nil
}

func TestWhatAMoveWritesIsShownUnderItsBoard(t *testing.T) {
	set := &Set{attended: true}
	p := start(t, set, "a", talkative)
	p.act("move a").want("above [board] a below")
	p.act("move stop").want("above [board] a stop")
	p.act("move bad").want("above [board] a bad failed")
	p.act("move b").want("above [board] a b below")
	p = start(t, set, "a", talkative) // which resumes the game
	p.want("above [board] a b below")
	p.act("restart").want("above [board] below")
}

func TestABoardIsStaticUntilAPageAttends(t *testing.T) {
	set := new(Set)
	p := start(t, set, "a", game("s"))
	p.want("[start] board= s[]")
	set.Attend(t.Context())
	p.want("[start] [board] s[]")
	if set.Begin(Cell{ID: "b"}, []string{"a"}, p); p.kept != 1 || p.settled != 1 {
		t.Errorf("after a cut, %d programs are kept, and the page was told %d times", p.kept, p.settled)
	}
}

// version1 is a cell's metadata as the first release of the format stored it.
const version1 = `{"tags": [], "invariants_values": {"version": 1, "controls": [
	{"label": "board", "default": "t", "value": "a\nb"}, {"label": "start", "default": "s", "value": "t"}]}}`

func TestChoicesResumeUnlessTheirDefaultChanged(t *testing.T) {
	for _, c := range []struct{ metadata, dflt, want string }{
		{version1, "s", "t[a b]"},
		{version1, "u", "u[]"},
		{strings.Replace(version1, `"version": 1`, `"version": 2`, 1), "s", "s[]"},
		{`{"invariants_values": {"version": 1, "controls": 7}}`, "s", "s[]"},
	} {
		set := &Set{attended: true}
		begin(t, set, Cell{ID: "a", Metadata: json.RawMessage(c.metadata)}, game(c.dflt)).want("[start] [board] " + c.want)
		start(t, set, "a", game(c.dflt)).want("[start] [board] " + c.want) // from memory
	}
	p := start(t, &Set{attended: true}, "a", game("s")).move("start", "t").act("move a", "move b")
	saved, _ := json.Marshal(map[string]Saved{MetadataKey: p.panel.Saved()})
	if got, want := fmt.Sprint(choicesIn(saved)), fmt.Sprint(choicesIn(json.RawMessage(version1))); got != want {
		t.Errorf("saved %s, want %s", got, want)
	}
}
