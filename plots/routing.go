package plots

import (
	"image"
	"math"
)

// Once the states have places, each arrow in turn is lifted off the page and put back
// along its cheapest route, until nothing collides. All of this is in whole pixels.

// A link is the arrow from one state to another. The start's arrow is from state −1.
type link struct {
	from, to int
	opposed  bool        // whether there is an arrow back
	lines    []string    // of its label
	size     image.Point // of its label
	route
}

// local reports whether a link meets only one state.
func (l *link) local() bool { return l.from < 0 || l.from == l.to }

// A route is one way to draw a link.
type route struct {
	hull        [4]image.Point // of a Bézier curve, which the states' discs cut short
	track       []image.Point  // along what shows of it, up to 3 pixels apart
	head, label image.Rectangle
}

// collision costs more than any ugliness.
const collision = 100_000

// trace follows a hull, and adds to a cost what the line and its head meet. It gives up at a limit.
func (r *router) trace(l *link, hull [4]image.Point, cost, limit int) (route, int) {
	n := int64(1 + max(norm(hull[1].Sub(hull[0])), norm(hull[2].Sub(hull[1])), norm(hull[3].Sub(hull[2]))))
	r.track = r.track[:0]
	alongside, struck := 0, false // how far it has run beside another line, and whether it is in a collision
	for t := int64(0); t <= n && cost < limit; t++ {
		var x, y int64
		for i, weight := range [4]int64{(n - t) * (n - t) * (n - t), 3 * t * (n - t) * (n - t), 3 * t * t * (n - t), t * t * t} {
			x, y = x+weight*int64(hull[i].X), y+weight*int64(hull[i].Y)
		}
		at := image.Pt(int(x/(n*n*n)), int(y/(n*n*n)))
		if !at.In(r.page) {
			return route{}, limit
		}
		here := r.tally(at)
		if state := int(here.state) - 1; state >= 0 && state != l.from && state != l.to {
			cost += collision
		} else if state >= 0 && norm(at.Sub(r.at[state])) < r.radius {
			continue
		}
		r.track = append(r.track, at)
		alongside = pick(here.nearby != 0, alongside+1, 0)
		strikes := here.solids != 0 || alongside > 12 || here.state == 0 && (here.loops != 0 || l.local() && here.nearby != 0)
		cost += pick(l.local() || here.loops != 0, 20, 3)*alongside + pick(strikes && !struck, collision, 0)
		struck = strikes
	}
	if cost >= limit || len(r.track) < 3 {
		return route{}, limit
	}
	neck := len(r.track) - 1
	for neck > 0 && norm(r.track[neck].Sub(r.at[l.to])) < r.radius+5 {
		neck--
	}
	head := around(r.track[neck], image.Pt(10, 10))
	return route{hull: hull, track: r.track, head: head}, cost + pick(r.blocked(head, false), collision, 0)
}

// obscured reports whether a route's label would lie on something.
func (r *router) obscured(way route) bool {
	return way.label.Inset(-3).Overlaps(way.head) || r.blocked(way.label.Inset(-2), true)
}

// collides reports whether a link that has been lifted would collide if it were put back.
func (r *router) collides(l *link) bool {
	_, cost := r.trace(l, l.hull, 0, collision)
	return cost >= collision || r.obscured(l.route)
}

// compass has sixteen directions, 100 long, with the best for a loop first.
var compass = [...]image.Point{
	{0, -100}, {0, 100}, {100, 0}, {-100, 0}, {71, -71}, {-71, -71}, {71, 71}, {-71, 71},
	{38, -92}, {-38, -92}, {38, 92}, {-38, 92}, {92, -38}, {-92, -38}, {92, 38}, {-92, 38},
}

// choose gives a link its cheapest route, and returns the cost.
func (r *router) choose(l *link) int {
	least := math.MaxInt32
	label := func(way route, cost int, at image.Point) {
		way.label = around(at, l.size)
		if cost < least && r.obscured(way) {
			cost += collision
		} else if cost < least && r.blocked(way.label.Inset(-8), false) { // it might seem to belong to another arrow
			cost += 25
		}
		if cost >= collision { // a link that must collide tries another victim each time
			cost += r.random(collision / 50)
		}
		if cost < least {
			way.track = append(l.track[:0], way.track...)
			l.route, least = way, cost
		}
	}
	b := r.at[l.to]
	if l.local() {
		for i, d := range compass {
			out := func(length int) image.Point { return b.Add(d.Mul(length).Div(100)) }
			reach, aside := r.radius-loopInset+loopOut*3/4, image.Pt(d.Y, -d.X).Mul(loopAside).Div(100)
			foot, top := out(r.radius-loopInset), out(r.radius-loopInset+loopOut)
			hull, cost := [4]image.Point{foot, top.Add(aside), top.Sub(aside), foot}, 4*i
			if l.from < 0 {
				hull, cost = [4]image.Point{out(reach), out(reach * 2 / 3), out(reach / 3), b}, 3*(100+d.X)
			}
			way, cost := r.trace(l, hull, cost, least)
			// The label touches the far end with its nearest side or corner.
			push := image.Pt(min(max(d.X, -60), 60)*(l.size.X+4)/120, min(max(d.Y, -60), 60)*(l.size.Y+4)/120)
			label(way, cost, out(reach).Add(push))
		}
		return least
	}
	a := r.at[l.from]
	d := b.Sub(a)
	length := norm(d)
	ideal := pick(l.opposed, pick(length < 150, 3, 2), 0)
	// The curve is a parabola, and then if need be one that leans, or an S.
	for _, skew := range [...]int{0, 2, -2, 4, -4} {
		for try := range 17 {
			bend := ideal + (try+1)/2*(try%2*2-1)
			aside := func(bend int) image.Point { return image.Pt(d.Y, -d.X).Mul(bend * (length + 100)).Div(24 * length) }
			hull := [4]image.Point{a, a.Add(d.Div(3)).Add(aside(bend + skew)), b.Sub(d.Div(3)).Add(aside(bend - skew)), b}
			cost := 14*((try+1)/2) + 15*skew*skew
			if cost >= least {
				break
			}
			way, cost := r.trace(l, hull, cost, least)
			for i := 0; i < 15 && cost+3*i < least; i++ {
				label(way, cost+3*i, way.track[(len(way.track)-3)*(10+(i+1)/2*(1-i%2*2))/20])
			}
		}
	}
	return least
}

// routeAll gives every link a route on a page of some height, and returns how many collide with something.
func routeAll(links []link, at []image.Point, radius, height int) (collisions int) {
	r := newRouter(at, radius, height)
	for i := range links {
		links[i].route = route{}
	}
	// Two passes move every link, and later ones move only those that collide.
	const passes, hopeless = 16, 12
	for pass := range passes {
		collisions = 0
		for i := range 2 * len(links) { // loops go last, since they can go round any side
			if l := &links[i%len(links)]; (l.from == l.to) == (i >= len(links)) {
				if r.lay(l, -1); pass < 2 || r.collides(l) {
					collisions += pick(r.choose(l) >= collision, 1, 0)
				}
				r.lay(l, 1)
			}
		}
		if pass > 0 && (collisions == 0 || collisions > hopeless-pass/2) {
			break
		}
	}
	return collisions
}
