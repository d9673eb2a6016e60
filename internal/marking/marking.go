// Package marking is what an exercise shares with the commands that release and
// mark it: its values as bytes and as Go, its sealed tests, and its verdict.
//
// Homework is marked by two programs. One holds the student's function, and only
// answers calls: see [Serve]. The other holds the teacher's check, and none of
// the student's code: see package judge. Working copies and assigned homework
// keep old copies of both packages, so nothing here may change its meaning.
package marking

// The ways in which a program can take over its checks. Both are nil in a notebook.
var (
	// Report takes a check's verdict, in place of the reader.
	Report func(Verdict)
	// Seal takes a check's tests, and the answer is not tried.
	Seal func(Sealing)
)

// Verdict is how a check ended.
type Verdict struct {
	Outcome string
	Text    string
	Advice  string // of the usual mistake that explains every answer; it is in Text too
}

// The outcomes of a check. The Text of each begins with it.
const (
	Right   = "Right!"
	Wrong   = "Not yet."
	Untried = "Not tried yet."
	Noted   = "Noted." // of homework that cannot be judged until it is marked
	Faulty  = "This exercise is not set up properly:"
)

// Failure is the panic of a function that stands in for a student's, which gave
// no answer. It completes the sentence "… but it".
type Failure string

// TODO is the panic of a starter.
const TODO = "this exercise is not tried yet"

// EnvSeed names the variable from which a student's own numbers are drawn.
const EnvSeed = "INVARIANTS_SEED"

// Sealing is an exercise, ready to go out without its reference answer.
type Sealing struct {
	Type  string // of the function, as Go
	Fault string // why it cannot be sealed, if so
	Name  string
	Rule  bool // it accepts more answers than the reference's
	// Shown lists the tests that homework may hold, and Hidden the rest. Both are smallest first.
	Shown, Hidden []Test
	Advice        []string // for each usual mistake
}

// Test is one input and what comes of it, each from [Encode].
type Test struct {
	Input, Answer []byte
	Mistakes      [][]byte // nil for one that panics
}

// Sealed is what a student's notebook holds of an exercise. It is stored there
// as [SealedVersion] and then the base64 of its encoding.
type Sealed struct {
	Name   string
	Tests  []Test
	Advice []string
	Hidden int // how many more tests the teacher has
}

// SealedVersion begins the text of a [Sealed].
const SealedVersion = "1:"
