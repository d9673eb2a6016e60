package plots

import (
	"image/color"
	"math"

	"github.com/invariants/invariants/solvers/tiles"
)

// The things that the lessons play with are drawn here, for figures and boards alike.

// Cup draws a cup of some height. It is dark if it is upside down.
func (p *Pen) Cup(x, y, height float64, down bool) {
	top, bottom := height*pick(down, 13.0, 21)/44, height*pick(down, 21.0, 13)/44
	p.Polygon(pick(down, blue, amber), x-top, y-height/2, x+top, y-height/2, x+bottom, y+height/2, x-bottom, y+height/2)
}

// Tile draws a tile of 2048, which is darker the larger it is. Tile 0 is an empty cell.
func (p *Pen) Tile(tile tiles.Tile, x, y, w, h float64) {
	if tile == 0 {
		p.Card(mist, x, y, w, h, "")
		p.Text(slate, x, y, 12, 0)
		return
	}
	fill := tileColour(tile)
	p.Card(fill, x, y, w, h, "")
	p.write(labelFont.strong().sized(16).in(inkOn(fill)), x, y, 0.86*w, tile)
}

// tileColour darkens as tiles double, so that neighbouring sizes are easy to tell apart.
func tileColour(tile tiles.Tile) color.RGBA {
	shades := []uint32{0xfdebc8, 0xf9cd7d, 0xf2a72b, 0xb4500f, 0x7a2f3f, 0x4b3a7a, 0x1d5a9e, 0x14234f}
	return hex(shades[min(max(int(tile), 1), len(shades))-1])
}

// Bowl draws a bowl in a place of some width, with the middle of its rim at (x, y), and
// some beans in it. If they would be heaped higher than some height, it writes their number.
func (p *Pen) Bowl(c color.Color, x, y, width, height float64, beans int) {
	fill, r := solid(c), 0.44*width
	depth := min(11, 0.7*r+2)
	p.add(func(p *Pen) {
		outline := p.through(x-r, y)
		outline.CubeTo(p.at(x-0.8*r, y+4*depth/3), p.at(x+0.8*r, y+4*depth/3), p.at(x+r, y))
		outline.Close()
		p.fill(fill, outline)
	}, x, y, width, height)
	radius := min(5.5, 0.3*math.Abs(width))
	abreast := min(4, int(0.88*width/(2*radius+0.5)))
	if beans > min(int(height/11), 100)*abreast || beans < 0 {
		p.write(labelFont.strong().in(blue), x, y-9, 0.85*width, beans)
		return
	}
	for bean := range beans {
		layer := bean / abreast
		inLayer := min(abreast, beans-layer*abreast)
		p.Disc(blue, x+(2*radius+0.5)*(float64(bean%abreast)-float64(inLayer-1)/2), y-radius*(1.1+2*float64(layer)), radius, "")
	}
}
