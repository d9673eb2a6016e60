package num

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for want, texts := range map[string][]string{
		"1073741824": {"1073741824", "2^30", "2**30", "1<<30", "4 << 28", "1<<29+1<<29", "1<<2^4*2<<13", "2³⁰", " 2 ^ 30\n", "1,073,741,824", "1 073 741 824",
			"1\u202F073\u202F741\u202F824", "1'073'741'824", "1_073_741_824", "0x4000_0000", "(2^15)^2", "\uFEFF2^(5*6)"},
		"1000000000":           {"1e9", "1E+9", "1.0e9", "0.1e10", ".1e10", "10e8", "10000000000e-1", "1000³", "1×10⁹"},
		"18446744073709551615": {"2^64-1", "2^64 - 1", "2⁶⁴−1", "-1+2^2^6", "18446744073709551615"},
		"10":                   {"010", "+10", "10.0", "10.00", "0b1010", "0o12", "2*3+4", "4+2*3", "20-6-4"},
		"0":                    {"0", "-0", "0.000", "0e99999999999", "0^99999999999"},
		"1":                    {"0^0", "7^0", "1^99999999999", "1^-1", "(-1)^1e30"},
		"-4":                   {"-4", "−4", "-2^2", "(-1)^(1e30+1)*4"},
	} {
		for _, text := range texts {
			if got, err := Parse(text); err != nil || got.String() != want {
				t.Errorf("Parse(%q) = %v, %v; want %s", text, got, err, want)
			}
		}
	}
}

func wantError(t *testing.T, text string, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) || len(err.Error()) > 250 {
		t.Errorf("%s: got error %.300v; want a short one with %q", quote(text), err, cause)
	}
}

func TestParseRefuses(t *testing.T) {
	for cause, texts := range map[string][]string{
		"a number is missing": {"", "  ", "2^", "3+", "-"},
		"closing bracket":     {"(2+3"},
		"not a whole number":  {"2.5", "1e-3", "1.2345e3", "2^-1", "2⁻¹", ".5", "0^-1", "1e-99999999999999999999"},
		"fraction":            {"1/2", "3½"},
		"ambiguous":           {"1.000"},
		"limit is 10^100000": {"2^99999999999", "9^9^9^9", "1<<99999999999", "1e100001", "10^100000+1", "1e60000*1e60000", "2^332193",
			"1e99999999999999999999", strings.Repeat("7", 100_001), "0x" + strings.Repeat("f", 100_000)},
		"200 operations":                {strings.Repeat("(", 100_000), strings.Repeat("1+", 1000) + "1"},
		`stray "x" at character 3`:      {"12x4", "2³x"},
		`stray "_" at character 2`:      {"1__0", "1_"},
		`stray "N" at character 1`:      {"NaN"},
		"comma at character 2":          {"1,5", "1,0000", "3,4,5", "0,500"},
		"another starts at character 3": {"3 4", "1 0000"},
	} {
		for _, text := range texts {
			_, err := Parse(text)
			wantError(t, text, err, cause)
		}
	}
}

func TestLimitIsExact(t *testing.T) {
	if got := largest().BitLen(); got != maxBits {
		t.Fatalf("10^MaxExponent has %d bits, not %d", got, maxBits)
	}
	for _, text := range []string{"10^100000", "-1e100000", "2^332192"} {
		if _, err := Parse(text); err != nil {
			t.Error(err)
		}
	}
}

func TestParseList(t *testing.T) {
	for want, texts := range map[string][]string{
		"[]":             {"", " \n", "[]", ","},
		"[3 4 5]":        {"3 4 5", "3,4,5", "3, 4, 5,", "3;4;5", "[3 4 5]", "(3, 4, 5)", "3\r\n4\t5", "3,4 5", "(1+2) 4 (2+3)", "03 04 05"},
		"[1000000]":      {"1,000,000", "1\u202f000\u00a0000", "10 ^ 6", "(10^3)*(10^3)"},
		"[100 200 300]":  {"100,200,300", "100, 200, 300"},
		"[1500 2500]":    {"1,500 2,500", "1,500, 2,500", "1,500;2,500"},
		"[3 -4]":         {"3 -4", "3,-4"},
		"[255 8]":        {"2^8 - 1, 2 ** 3"},
		"[1 200 3 4]":    {"1,200 3,4"},
		"[1024 7 65536]": {"1,024 7 65,536"},
	} {
		for _, text := range texts {
			if got, err := ParseList(text); err != nil || fmt.Sprint(got) != want {
				t.Errorf("ParseList(%q) = %v, %v; want %s", text, got, err, want)
			}
		}
	}
	for text, cause := range map[string]string{
		"1,000,2":                        "could be thousands",
		"1 000":                          "could be thousands",
		"3,,4":                           "between two commas",
		"3, ,4":                          "between two commas",
		"3 4x 5":                         `item 2 of the list: "4x"`,
		strings.Repeat("2^300000 ", 300): "list is too large",
	} {
		_, err := ParseList(text)
		wantError(t, text, err, cause)
	}
}

func TestIntsStopAtTheLargestInt(t *testing.T) {
	if got, err := Ints("2^63-1 -2^63"); err != nil || got[0] != math.MaxInt || got[1] != math.MinInt {
		t.Errorf("got %v, %v", got, err)
	}
	_, err := Ints("1 2^63")
	wantError(t, "1 2^63", err, "too large")
}

func TestBig(t *testing.T) {
	if got, _ := Big(uint64(math.MaxUint64)); got.String() != "18446744073709551615" {
		t.Errorf("Big(MaxUint64) = %v", got)
	}
	n := big.NewInt(7)
	if got, _ := Big(n); got == n || got.Cmp(n) != 0 {
		t.Error("Big must return a copy")
	}
	_, err := Big[*big.Int](nil)
	wantError(t, "nil", err, "missing")
	_, err = Big(n.Lsh(n, maxBits))
	wantError(t, "7<<maxBits", err, "too large")
}

// checkOutcome holds for any text: a number that reads back as itself, or a short error.
func checkOutcome(t *testing.T, err error, numbers ...*big.Int) {
	if err != nil {
		if message := err.Error(); strings.Contains(message, "\n") || len(message) > 1000 {
			t.Fatalf("the error is not one short line: %q", message)
		}
		return
	}
	for _, n := range numbers {
		if again, err := Parse(n.String()); err != nil || again.Cmp(n) != 0 {
			t.Fatalf("%v reads back as %v, %v", n, again, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"2^30", "2³⁰-1", "1,000", "2.5e3", "-(0xff*0b1)", "1_0**2", "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := Parse(text)
		checkOutcome(t, err, n)
		if want, ok := new(big.Int).SetString(text, 10); ok && !tooLarge(want) && (err != nil || n.Cmp(want) != 0) {
			t.Fatalf("got %v, %v; want %v", n, err, want)
		}
	})
}

func FuzzParseList(f *testing.F) {
	for _, seed := range []string{"3 4 5", "[1,000; 2^8 - 1]", "1,,2", "1,500 2,500"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		list, err := ParseList(text)
		checkOutcome(t, err, list...)
	})
}
