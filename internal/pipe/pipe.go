// Package pipe defines what a cell's program and its kernel say to each other.
//
// The format is GoNB's: gob values on two FIFOs that are new for each run. The
// program opens the first for writing and then the second for reading, once.
// It writes [Display] values and reads [Value] replies. Controls and
// marked lines are this project's additions, and a program uses them only
// when invited to. Handouts keep old copies of this package, so nothing here may
// change its meaning.
package pipe

import "strings"

// The environment variables that name the two FIFOs.
const (
	EnvOut  = "GONB_PIPE"
	EnvBack = "GONB_PIPE_BACK"
)

// Display is one message to the kernel. Data maps a MIME type to a string or a
// []byte. A DisplayID displays at its first use and updates after that.
type Display struct {
	Data      map[string]any
	Metadata  map[string]any
	DisplayID string
}

// Keys of Display.Data that carry a request instead of something to display.
const (
	MIMEValue = "gonb/comm_value"    // a Value
	MIMEInput = "gonb/jupyter_input" // an InputRequest
)

// Value is an addressed value, in either direction.
type Value struct {
	Address string
	Request bool
	Value   any
}

// A program sends an int to AddressSync. The kernel returns it to
// AddressSyncAck once every earlier display is on its way to the reader.
const (
	AddressSync    = "#gonbui/sync"
	AddressSyncAck = "#gonbui/sync_ack"
)

// InputRequest asks the reader for a line, which arrives on standard input.
type InputRequest struct {
	Prompt   string
	Password bool
}

// EnvControls is set, to a JSON object, by a kernel that can show live
// controls. It maps a control's label to the value that the reader chose, as a
// string: a slider's decimal number, the chosen option, or the text typed. A
// control that is not listed takes its default.
const EnvControls = "INVARIANTS_CONTROLS"

// MIMEControl is the key of a [Control] in Display.Data, as JSON or as its Fields,
// sent only when EnvControls is set. The other keys hold the control's static form.
const MIMEControl = "application/vnd.invariants.control+json"

// Two kinds of key in [EnvControls] are no label, and so mean nothing to an old copy.
const (
	// KeyAttended is there if the reader's page can show boards and guesses.
	KeyAttended = "\x1e"
	// OnPaper is its value if the boards are to be printed, and so need no buttons.
	OnPaper  = "paper"
	keyJoint = "\x1f"
)

// KeyIfDefault is the key of a value that holds only while its control has a certain Default.
func KeyIfDefault(label, dflt string) string { return label + keyJoint + dflt }

// IsKeyIfDefault reports whether [KeyIfDefault] made a key.
func IsKeyIfDefault(key string) bool { return strings.Contains(key, keyJoint) }

// MIMEStandIn marks a display that is for the reader only while the board before it is static.
const MIMEStandIn = "application/vnd.invariants.stand-in+json"

// MIMEReplay marks an empty display that a live program sends just before it makes the reader's
// moves on a board. What it writes from there on depends on them, and belongs under that board.
const MIMEReplay = "application/vnd.invariants.replay+json"

// MetadataGuess marks the static form of a guess. It is stored with the notebook.
const MetadataGuess = "invariants_guess"

// The kinds of Control.
const (
	KindSlider = "slider"
	KindFloat  = "float" // a slider whose Options are its low end, its high end and its step
	KindChoice = "choice"
	KindText   = "text"
	KindGuess  = "guess" // a choice that starts with none made
	KindBoard  = "board" // its static form is its picture
)

// Control describes one input of a cell. Its label is unique within the cell.
// One control's range or options may depend on another's value, so they can
// differ from run to run; Value is the one that this run used.
//
// A board's Value is the names of the moves so far, one to a line, and its
// Options are the moves that are legal next. Its Default is a digest of its start.
type Control struct {
	Kind    string   `json:"kind"`
	Label   string   `json:"label"`
	Min     int      `json:"min"`
	Max     int      `json:"max"`
	Options []string `json:"options,omitempty"`
	Value   string   `json:"value"`
	Default string   `json:"default"`

	// Targets has the left, top, width and height of each option in a board's
	// picture, in its pixels. An option of no width has no place there.
	Targets []int  `json:"targets,omitempty"`
	Example string `json:"example,omitempty"` // a board's worked example, in the form of Value
}

// Fields returns the control as its JSON object has it.
func (c Control) Fields() map[string]any {
	fields := map[string]any{"kind": c.Kind, "label": c.Label, "min": c.Min, "max": c.Max, "value": c.Value, "default": c.Default}
	if len(c.Options) > 0 {
		fields["options"] = c.Options
	}
	if len(c.Targets) > 0 {
		fields["targets"] = c.Targets
	}
	if c.Example != "" {
		fields["example"] = c.Example
	}
	return fields
}
