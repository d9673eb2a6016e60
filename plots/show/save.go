package show

import (
	"fmt"
	"math/big"
	"reflect"

	"github.com/invariants/invariants/plots/internal/file"
)

// Save saves a figure, a chart or a table, and says so or says why not. A
// relative path starts from the notebook's folder.
func Save(what interface{ Save(path string) error }, path string) {
	Printf("Saved %s.", Must(path, what.Save(path)))
}

// Save writes the whole table as CSV, up to 100 MB, in place of any file of that
// name. Text that a spreadsheet would take for a formula or a date, or would
// change as it does 007, gets an apostrophe in front.
func (t *Table) Save(path string) error {
	if _, err := file.Format(path, "table", "csv"); err != nil {
		return err
	}
	return t.csv.Save(path)
}

// record adds a row to what Save writes.
func (t *Table) record(values []any) {
	fields := make([]string, len(values))
	for i, value := range values {
		if fields[i] = valueText(value); !isNumber(value) {
			fields[i] = file.Text(fields[i])
		}
	}
	t.csv.Add(fields...)
}

func isNumber(value any) bool {
	switch value.(type) {
	case *big.Int, *big.Float:
		return true
	case fmt.Stringer, fmt.Formatter, error:
		return false
	}
	v := reflect.ValueOf(value)
	return v.CanInt() || v.CanUint() || v.CanFloat()
}
