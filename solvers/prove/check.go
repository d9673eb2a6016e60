package prove

// This file is the checker. It states the theorem with and, not and exists, one kind of move at a time. It uses nothing of the
// learner, its oracles, its relation, or the search for a measure, so a fault in those cannot make a false result pass.

// halves returns the positions at which each of Bouton's halves fails for a set: those in it that have a move into it, and those outside it that have none.
func (r *Rules) halves(in reader, set *dfa) (first, second *dfa) {
	reaches := in.constant(r.before(), false)
	for _, m := range r.moves {
		changed := m.changes << len(r.heaps)
		reaches = in.or(reaches, in.exists(changed, in.and(r.automatonOf(in, m), r.afterwards(in, m, set))))
	}
	return in.and(set, reaches), in.and(in.proper(r.before()), in.not(in.or(set, reaches)))
}

// afterwards returns the automaton that reads the heaps after a move as a set reads those before it.
func (r *Rules) afterwards(in reader, m move, set *dfa) *dfa {
	stays := r.before() &^ m.changes
	letters := make([]int, set.letters)
	for letter := range letters {
		letters[r.before().pick(stays, letter)|r.before().pick(m.changes, letter)<<stays.count()] = letter
	}
	return in.build(stays|m.changes<<len(r.heaps),
		func(s memory, letter int) memory { return memory{set.step(s[0], letters[letter])} },
		func(s memory) bool { return set.accepts[s[0]] })
}

// descends reports whether every move lowers some part of a measure that was not negative, and raises no part before that
// one. Then play ends: the first part can fall only finitely often, and after its last fall the same goes for the second.
func (r *Rules) descends(in reader, measure []quantity) bool {
	for _, m := range r.moves {
		left := m.binary
		for _, q := range measure {
			before, after := q.text(r.heaps), q.text(m.after)
			if !in.and(left, r.say(in, "%s > %s", after, before)).empty() {
				return false
			}
			left = in.and(left, r.say(in, "%s == %s || %[2]s < 0", after, before))
		}
		if !left.empty() {
			return false
		}
	}
	return true
}

// confirm refuses a result that another method has not borne out.
func confirm(ok bool, what string) {
	if !ok {
		refuse("the checker does not confirm %s, so nothing is proved; this is a fault in package prove", what)
	}
}
