package beans

// A Firing says that the bowl at Position fires Times times in a whole game.
type Firing struct{ Position, Times int }

// Firings returns every bowl that fires at least once, from left to right,
// without making a move. It takes up to ten million beans, at any positions
// that leave the final state within the range of an int.
func Firings(piles []Pile) ([]Firing, error) {
	windows, _, err := layOut(piles)
	if err != nil {
		return nil, err
	}
	return firingsOf(windows), nil
}

func firingsOf(windows []window) []Firing {
	// Let bowl i fire u(i) times. It sends u(i) beans to bowl i+1 and gets
	// u(i+1) back, and no other bean crosses between them. So u(i+1) − u(i)
	// is what the bowls up to i gain over the game. The first bowl of a window
	// never fires, and the rest follows by adding up twice.
	var firings []Firing
	for _, w := range windows {
		times, gained := 0, 0
		for k := range w.before {
			if times > 0 {
				firings = append(firings, Firing{w.first + k, times})
			}
			gained += w.after[k] - w.before[k]
			times += gained
		}
	}
	return firings
}
