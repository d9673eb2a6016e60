package plots

import (
	"fmt"
	"slices"
	"strings"

	"github.com/invariants/invariants/solvers/beans"
	"github.com/invariants/invariants/solvers/num"
)

// What the pictures of bowls have room for.
const (
	maxBowls = 60
	maxStory = 14 // moves
	bowlRow  = 44.0
)

// In every picture of bowls, amber means one of these alone.
var firesNext = swatch{amber, "the bowl that fires next"}

func enoughToFire(take int) swatch {
	return swatch{amber, fmt.Sprintf("%d or more: enough to fire", take)}
}

// shortGame returns the states of a game that is small enough to draw bowl by bowl.
func shortGame(counts []int, order beans.Order) ([]beans.State, error) {
	if err := within("the number of bowls", len(counts), 1, maxBowls); err != nil {
		return nil, err
	}
	for _, count := range counts {
		if err := within("the beans in a bowl", count, 0, maxBowls); err != nil {
			return nil, err
		}
	}
	if err := within("the number of beans", total(counts), 1, maxBowls-1); err != nil {
		return nil, err
	}
	game, err := beans.Play(beans.Row(counts...), order)
	if err != nil {
		return nil, err
	}
	return slices.Collect(game), nil
}

// Storyboard draws each state of a game of at most 14 moves, in which the
// leftmost bowl that can fire does.
func Storyboard(counts ...int) *Figure { return storyboard(counts, false) }

// Covering draws a game as Storyboard does, with a bar under each pair of
// neighbouring bowls that holds a bean.
func Covering(counts ...int) *Figure { return storyboard(counts, true) }

func storyboard(counts []int, pairs bool) *Figure {
	states, err := shortGame(counts, beans.Leftmost)
	if err != nil {
		return failed(err)
	}
	moves := len(states) - 1
	if err := within("the number of moves", moves, 0, maxStory); err != nil {
		return failed(err)
	}
	title := fmt.Sprintf("(%s) comes to rest after %s", listed(counts, ", "), num.Counted(moves, "move"))
	return drawStates(pick(pairs, "A covered pair stays covered", title), states, pairs, 0)
}

// drawStates draws states that all show the same bowls. If take is not 0,
// the amber bowls are those that hold so many, and a step need not be one move.
func drawStates(title string, states []beans.State, pairs bool, take int) *Figure {
	moves := len(states) - 1
	var rows []string
	for _, state := range states {
		rows = append(rows, listed(state.Counts, " "))
	}
	description := fmt.Sprintf("From bowl %s on, the counts are %s", whole(states[0].First), listed(rows, "; "))
	key := []swatch{pick(take > 0, enoughToFire(take), firesNext)}
	if pairs {
		key = append(key, swatch{green, "a covered pair"})
	}
	return diagram(title, "", description, bowlRow*float64(len(states))+26, func(p *Pen) {
		spare := pick(pairs, 1, 0) // the outermost pairs reach one bowl further
		s := newShelf(states[0].First-spare, len(states[0].Counts)+2*spare, 80)
		for i, state := range states {
			y := bowlRow*float64(i) + 28
			p.text(labelFont.left(), 0, y, pick(i == 0, "start", fmt.Sprint(pick(take > 0, "step ", "move "), i)))
			var next []int
			for k, count := range state.Counts {
				if take > 0 && count >= take {
					next = append(next, state.First+k)
				}
			}
			if i < moves && take == 0 {
				next = states[i+1].Fired
			}
			s.fill(p, y, state, next...)
			for left := s.first; pairs && left+1 < s.first+s.bowls; left++ {
				if x := s.x(left); beansAt(state, left)+beansAt(state, left+1) > 0 {
					p.box(green, x+0.06*s.pitch, y+14, x+0.94*s.pitch, y+17)
				}
			}
		}
		s.number(p, bowlRow*float64(len(states))+16)
	}).keyed(key...)
}

// BeanStep draws one state of a game that spans at most 60 bowls, with its
// three moments.
func BeanStep(states []beans.State, step int) *Figure {
	if err := within("the step", step, 0, len(states)-1); err != nil {
		return failed(err)
	}
	now, start := states[step], states[0].Moments
	if err := within("the number of bowls that the beans reach", len(now.Counts), 1, maxBowls); err != nil {
		return failed(err)
	}
	title := "The start"
	if step > 0 {
		title = fmt.Sprintf("After move %d: bowl %s has just fired", now.Moves, strings.ReplaceAll(listed(now.Fired, " and "), "-", "−"))
	}
	var next []int
	if step+1 < len(states) {
		next = states[step+1].Fired
	}
	moments := []struct {
		name       string
		now, start int
	}{{"beans N", now.Moments.Beans, start.Beans}, {"sum S", now.Moments.Sum, start.Sum}, {"squares Q", now.Moments.Squares, start.Squares}}
	description := fmt.Sprintf("From bowl %s on, the counts are %s. N is %d, S is %d and Q is %d",
		whole(now.First), listed(now.Counts, " "), now.Moments.Beans, now.Moments.Sum, now.Moments.Squares)
	return diagram(title, "", description, 156, func(p *Pen) {
		s := newShelf(now.First, len(now.Counts), 40)
		s.fill(p, 34, now, next...)
		s.number(p, 60)
		for i, m := range moments {
			x := fullWidth * (float64(i) + 0.5) / 3
			p.card(pick(m.now == m.start, mist, paleBlue), x, 120, fullWidth/3-12, 68)
			p.text(labelFont.strong().sized(18), x, 109, m.name+" = "+whole(m.now))
			p.text(smallFont.sized(13), x, 135, pick(m.now == m.start, "as at the start", fmt.Sprintf("%d + 2 × %s", m.start, num.Counted(now.Moves, "move"))))
		}
	}).keyed(firesNext)
}

// Endings draws where each of 1 to 12 rows of bowls comes to rest, with the
// holes marked. A row starts at bowl 0 and has at most 59 beans.
func Endings(title string, starts ...[]int) *Figure {
	if err := within("the number of rows", len(starts), 1, 12); err != nil {
		return failed(err)
	}
	var ends []beans.State
	var told []string
	holes := make([][]int, len(starts))
	first, last := 0, 0
	for i, counts := range starts {
		states, err := shortGame(counts, beans.AllAtOnce)
		if err != nil {
			return failed(err)
		}
		end := states[len(states)-1]
		ends, first, last = append(ends, end), min(first, end.First), max(last, end.First+len(end.Counts)-1)
		for j, count := range end.Counts {
			if count == 0 && total(end.Counts[:j]) > 0 && total(end.Counts[j:]) > 0 {
				holes[i] = append(holes[i], end.First+j)
			}
		}
		told = append(told, fmt.Sprintf("(%s) ends in bowls %d to %d, holes: %s", listed(counts, ", "), end.First, end.First+len(end.Counts)-1, listed(holes[i], ", ")))
	}
	const height, labels = 36.0, 140.0
	return diagram(title, "", listed(told, "; "), height*float64(len(ends))+26, func(p *Pen) {
		s := newShelf(first, last-first+1, labels)
		for i, end := range ends {
			y := height*float64(i) + 20
			p.text(noteFont.in(ink), 0, y, noteFont.shorten("from "+listed(starts[i], ", "), labels-6))
			s.fill(p, y, end)
			for _, hole := range holes[i] {
				p.Bowl(rust, s.x(hole), y, s.pitch, 0, 0)
			}
		}
		s.number(p, height*float64(len(ends))+14)
	}).keyed(swatch{rust, "a hole: an empty bowl with beans on both sides"})
}

// Spreading returns the frames of an animation in which one pile of 2 to 30
// beans spreads, with every bowl that can fire doing so at once.
func Spreading(pile int) []*Figure {
	if err := within("the number of beans", pile, 2, 30); err != nil {
		return []*Figure{failed(err)}
	}
	states, err := shortGame([]int{pile}, beans.AllAtOnce)
	if err != nil {
		return []*Figure{failed(err)}
	}
	const bean = 9.0
	var frames []*Figure
	for round, state := range states {
		if last := len(states) - 1; round >= 12 && (last-round)%(last/30+1) != 0 {
			continue
		}
		note := fmt.Sprintf("Round %d, %s so far", round, num.Counted(state.Moves, "move"))
		floor := bean*float64(pile) + 2
		frame := diagram(fmt.Sprintf("A pile of %d spreads until no bowl holds two", pile), note,
			"The counts are "+listed(state.Counts, " "), floor+34, func(p *Pen) {
				s := newShelf(state.First, len(state.Counts), 40)
				s.number(p, floor+24)
				for i, count := range state.Counts {
					p.Bowl(pick(count >= 2, amber, silver), s.x(state.First+i), floor, s.pitch, 0, 0)
					for j := range count {
						p.disc(blue, s.x(state.First+i), floor-bean*(float64(j)+0.55), bean/2)
					}
				}
			})
		frame.trim = false // frames must all have one size
		frames = append(frames, frame)
	}
	return frames
}
