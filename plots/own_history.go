package plots

import (
	"cmp"
	"fmt"
	"image/color"
	"iter"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/invariants/invariants/solvers/beans"
	"github.com/invariants/invariants/solvers/num"
)

// History draws a game of beans that you played yourself, by any rules. Each
// state gives the beans in each bowl: a slice from bowl 0 on, or a map by position.
//
// Up to 15 states of 60 bowls are drawn as [Storyboard] draws them, and a larger
// game as [SpaceTime] does. It may span 2000 bowls, and 20 million over all its states.
func History[Bowls ~[]int | ~map[int]int](title string, history []Bowls) *Figure {
	return drawHistory(title, history, 0)
}

// RuleHistory is [History] for a game by a rule. The bowls that hold enough to fire are amber.
func RuleHistory[Bowls ~[]int | ~map[int]int](title string, history []Bowls, rule beans.Rule) *Figure {
	if rule.Take < 1 {
		return refuse("a rule must take at least one bean, and this one takes %d", rule.Take)
	}
	return drawHistory(title, history, min(rule.Take, math.MaxInt/2))
}

func drawHistory[Bowls ~[]int | ~map[int]int](title string, history []Bowls, take int) *Figure {
	const widest, largest, farthest = 2000, 20_000_000, 1_000_000_000
	first, last := math.MaxInt, math.MinInt
	for step, bowls := range history {
		for position, count := range eachBowl(bowls) {
			if count < 0 {
				return refuse("bowl %d cannot hold %d beans, as it does in state %d", position, count, step)
			}
			first, last = min(first, position), max(last, position)
		}
	}
	if first > last {
		return refuse("the history has no bowls to draw")
	}
	if err := cmp.Or(
		within("a bowl's position", first, -farthest, farthest), within("a bowl's position", last, -farthest, farthest),
		within("the number of bowls", last-first+1, 1, widest), within("the number of states", len(history), 1, largest/max(last-first+1, 1)),
	); err != nil {
		return failed(err)
	}
	states := make([]beans.State, len(history))
	for step, bowls := range history {
		state := &states[step]
		state.First, state.Counts = first, make([]int, last-first+1)
		for position, count := range eachBowl(bowls) {
			state.Counts[position-first] = count
		}
	}
	if len(states) > maxStory+1 || last-first >= maxBowls {
		f := spaceTime("step", len(states)-1, cmp.Or(take, anyRule), slices.Values(states))
		f.title = title
		f.description = fmt.Sprintf("Time runs down. From bowl %s on, the counts start as %s and end as %s",
			whole(first), listed(states[0].Counts, " "), listed(states[len(states)-1].Counts, " "))
		return f
	}
	for step := 1; step < len(states); step++ {
		for k, count := range states[step].Counts {
			if count < states[step-1].Counts[k] {
				states[step].Fired = append(states[step].Fired, first+k)
			}
		}
	}
	return drawStates(title, states, false, take)
}

// anyRule stands for the beans that a move takes, when that is not known.
const anyRule = -1

// countShades returns a key to the counts of bowls, and the colour for each count.
// It picks out the bowls that hold take, and 0 stands for the usual rule.
func countShades(take int) ([]swatch, func(count int) color.RGBA) {
	key, least := []swatch{{mist, "empty"}, {skyBlue, "1 bean"}, {midBlue, "2 or 3"}, {navy, "4 or more"}}, []int{0, 1, 2, 4}
	if take == anyRule {
		key, least = []swatch{key[0], key[1], {midBlue, "2"}, {plum, "3"}, key[3]}, []int{0, 1, 2, 3, 4}
	} else if take > 0 {
		key, least = key[:1], slices.Compact([]int{0, 1, (take + 1) / 2, take})
		for i := 1; i < len(least)-1; i++ {
			low, high := least[i], least[i+1]-1
			key = append(key, swatch{pick(i == 1, skyBlue, navy), pick(low == high, num.Counted(low, "bean"), fmt.Sprintf("%d to %d", low, high))})
		}
		key = append(key, enoughToFire(take))
	}
	return key, func(count int) color.RGBA {
		above, _ := slices.BinarySearch(least, min(count, least[len(least)-1])+1)
		return key[above-1].colour
	}
}

func eachBowl(bowls any) iter.Seq2[int, int] {
	v := reflect.ValueOf(bowls)
	if v.Kind() == reflect.Map {
		return maps.All(v.Convert(reflect.TypeFor[map[int]int]()).Interface().(map[int]int))
	}
	return slices.All(v.Convert(reflect.TypeFor[[]int]()).Interface().([]int))
}
