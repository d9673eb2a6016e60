package num

import (
	"errors"
	"math/big"
	"slices"
	"strings"

	"github.com/invariants/invariants/solvers/internal/lazy"
)

var (
	// The groups are the whole part, the decimals and the exponent.
	decimalLiteral = lazy.Regexp{Pattern: `^(` +
		`[1-9]\d{0,2}(?:(?:,\d{3})+|(?:[ \x{A0}\x{2009}\x{202F}]\d{3})+|(?:['’]\d{3})+)\b|` +
		`\d+(?:_\d+)*|)(?:\.(\d+))?(?:[eE]([-+]?\d+))?`}
	prefixedLiteral    = lazy.Regexp{Pattern: `^0(?:[bB](?:_?[01])+|[oO](?:_?[0-7])+|[xX](?:_?[[:xdigit:]])+)`}
	superscriptLiteral = lazy.Regexp{Pattern: `^(⁻?)([⁰¹²³⁴⁵⁶⁷⁸⁹]+)`}
	superscriptDigits  = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")
)

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// literal reads a number that has no operators. A leading 0 does not mean octal.
func (p *parser) literal() (*big.Int, error) {
	if text := prefixedLiteral.Get().FindString(p.text[p.at:]); text != "" {
		p.at += len(text)
		return fromDigits(text, 0)
	}
	m := decimalLiteral.Get().FindStringSubmatch(p.text[p.at:])
	whole, decimals, exponent := m[1], m[2], m[3]
	if whole == "" && decimals == "" {
		return nil, p.unexpected()
	}
	p.at += len(m[0])
	if exponent == "" && decimals == "000" && len(whole) <= 3 && strings.Trim(whole, "0") != "" {
		return nil, errors.New("is ambiguous: the point could mark decimals or thousands, so leave it out")
	}
	digits := strings.Map(func(r rune) rune {
		if isDigit(r) {
			return r
		}
		return -1
	}, whole+decimals)

	// The value is significant × 10^shift, which is whole just when shift ≥ 0.
	significant := strings.TrimRight(digits, "0")
	if significant == "" {
		return new(big.Int), nil
	}
	shift := big.NewInt(int64(len(digits) - len(significant) - len(decimals)))
	if exponent != "" {
		e, err := fromDigits(exponent, 10)
		if err != nil {
			return nil, err
		}
		shift.Add(shift, e)
	}
	scale, err := raise(big.NewInt(10), shift)
	if err != nil {
		return nil, err
	}
	n, err := fromDigits(significant, 10)
	if err == nil && tooLarge(n.Mul(n, scale)) {
		return nil, errTooLarge
	}
	return n, err
}

// superscript reads an exponent such as ³⁰. It returns nil if there is none.
func (p *parser) superscript() (*big.Int, error) {
	m := superscriptLiteral.Get().FindStringSubmatch(p.text[p.at:])
	if m == nil {
		return nil, nil
	}
	p.at += len(m[0])
	digits := strings.Map(func(r rune) rune { return '0' + rune(slices.Index(superscriptDigits, r)) }, m[2])
	if m[1] != "" {
		digits = "-" + digits
	}
	return fromDigits(digits, 10)
}

// fromDigits converts well-formed digits. Conversion takes quadratic time, so
// the length is checked first.
func fromDigits(digits string, base int) (*big.Int, error) {
	if len(digits) > 2*maxBits {
		return nil, errTooLarge
	}
	n, _ := new(big.Int).SetString(digits, base)
	if tooLarge(n) {
		return nil, errTooLarge
	}
	return n, nil
}
