package sequence

import (
	"math"
	"math/big"
	"math/bits"
)

const minPrecision, maxPrecision = 128, 4096 // bits

// Growth returns the factor by which the terms grow at each step, in the long run: the largest
// absolute value of a root of [Law.Polynomial]. It is exactly 1 if the terms grow no faster than a power
// of k, 0 if they end in zeros, and +Inf past the range of a float64. It is right to 12 digits,
// unless more than 64 different roots have that same absolute value, when it may be right to only 6.
func (l Law) Growth() float64 { return growth(l.logGrowth()) }

// growth returns 2^log, and makes it whole if only rounding has kept it from being so.
func growth(log float64) float64 {
	g := math.Exp2(log)
	if math.Abs(g-math.Round(g)) < 1e-14*g {
		return math.Round(g)
	}
	return g
}

// logGrowth returns the binary logarithm of the growth.
func (l Law) logGrowth() float64 {
	d := l.order()
	if d < 1 {
		return math.Inf(-1)
	} else if l.classes != nil {
		return 0
	}
	// Double the precision until that changes nothing.
	p := l.char
	log := graeffe(p, minPrecision)
	for precision := uint(2 * minPrecision); precision <= maxPrecision; precision *= 2 {
		rough := log
		if log = graeffe(p, precision); math.Abs(log-rough) < 1e-14 {
			break
		} else if precision == 2*minPrecision {
			// Rounding moves a repeated root far more than a simple one. The shortest
			// recurrence for the sums of the roots' powers has the same roots, each once.
			if simple, ok := fit(p.powerSums(2*d), d); ok {
				p = simple.char
			}
		}
	}
	// Unless every root is a root of unity, one of them is at least 2^(1/4d) in size (Dimitrov, 2019).
	if log < 1/float64(8*d) {
		return 0
	}
	return log
}

// graeffe returns the binary logarithm of the size ρ of the largest root of p.
//
// If p is x^d + c₁x^(d−1) + …, then the greatest |cᵢ|^(1/i) is between ρ/2 and dρ. That is
// a rough measure, but p(x)·p(−x) is a polynomial in x² whose roots are the squares of p's.
// So each squaring halves the error in the logarithm, whether the roots are real or not.
// At each step the roots are divided by 2^shift, which keeps the largest between 1/2d and 4.
// The others soon shrink until the last coefficients no longer matter.
func graeffe(p poly, precision uint) (log float64) {
	c := make([]big.Float, len(p))
	for i := range c {
		c[i].SetPrec(precision).SetInt(p[i])
	}
	t := new(big.Float).SetPrec(precision)
	for weight := 1.0; weight > 0x1p-60; weight /= 2 {
		most := math.Inf(-1)
		for i := 1; i < len(c); i++ {
			if c[i].Sign() != 0 {
				most = max(most, float64(c[i].MantExp(nil))/float64(i))
			}
		}
		shift, last := int(math.Floor(most)), 0
		log += weight * float64(shift)
		for i := range c {
			c[i].SetMantExp(&c[i], -shift*i)
			if c[i].MantExp(nil) < -int(precision)-i*bits.Len(uint(4*len(c))) {
				c[i].SetInt64(0)
			} else if c[i].Sign() != 0 {
				last = i
			}
		}
		// The new cᵢ is the sum of (−1)^j·c(j)·c(2i − j), in which all but the middle product come twice.
		squared := make([]big.Float, last+1)
		for i := range squared {
			sum := squared[i].SetPrec(precision)
			for j := max(0, 2*i-last); j <= i; j++ {
				if t.Mul(&c[j], &c[2*i-j]); j%2 == 1 {
					t.Neg(t)
				}
				if j == i {
					sum.SetMantExp(sum, 1)
				}
				sum.Add(sum, t)
			}
		}
		c = squared
	}
	return log
}
