package show

import (
	"reflect"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/display"
)

// Value displays anything. It takes a call that also returns an error, and then displays that error if there is one.
//
//	show.Value(nim.Growth(1, 2, 3))
//
// A figure is drawn. A map, a struct and a list of structs become tables, and a list of
// lists has a line for each. Several plain values are written on one line, as by fmt.Println.
func Value(values ...any) {
	if last := len(values) - 1; last > 0 && values[last] == nil {
		values = values[:last]
	} else if last >= 0 {
		if err, failed := values[last].(error); failed {
			stop(display.Words(err))
		}
	}
	var line []string
	flush := func() {
		if line != nil {
			Printf("%s", strings.Join(line, " "))
		}
		line = nil
	}
	for _, value := range values {
		if display := block(value); display != nil {
			flush()
			display()
		} else {
			line = append(line, plainly(value))
		}
	}
	flush()
}

func plainly(value any) string {
	if v := reflect.ValueOf(value); v.Kind() == reflect.Slice && v.Len() == 0 && !display.Speaks(v) {
		return "[] (none)"
	}
	return display.Words(value)
}

// block returns the way to display a value that needs more than a line, or else nil.
func block(value any) func() {
	v := reflect.ValueOf(value)
	if !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
		return nil
	}
	switch value := value.(type) {
	case Figure:
		return func() { Plot(value) }
	case *Table:
		return value.Show
	}
	if display.Speaks(v) {
		return nil
	}
	switch v = display.Open(reflect.Indirect(v)); v.Kind() {
	case reflect.Map:
		t := NewTable("key", "value")
		for _, key := range display.SortedKeys(v) {
			t.Row(cellOf(key), cellOf(v.MapIndex(key)))
		}
		return t.unlessEmpty()
	case reflect.Struct:
		t := NewTable("field", "value")
		var sentences []string // such as a solver's reason, which would not fit a cell
		for _, i := range shownFields(v.Type()) {
			if text := cellOf(v.Field(i)); v.Field(i).Kind() == reflect.String && len(text) > 60 {
				sentences = append(sentences, v.Type().Field(i).Name+": "+text)
			} else {
				t.Row(v.Type().Field(i).Name, text)
			}
		}
		if sentences != nil {
			return func() { t.Show(); Printf("%s", strings.Join(sentences, "\n")) }
		}
		return t.unlessEmpty()
	case reflect.Slice, reflect.Array:
		return listed(v)
	}
	return nil
}

func (t *Table) unlessEmpty() func() {
	if t.count == 0 {
		return nil
	}
	return t.Show
}

func cellOf(v reflect.Value) string { return display.Words(display.Open(v).Interface()) }

// shownFields returns a struct's fields with capitals, or all of them if it has none such or is the reader's own.
func shownFields(t reflect.Type) (fields []int) {
	for i := range t.NumField() {
		fields = append(fields, i)
	}
	private := func(i int) bool { return !t.Field(i).IsExported() && t.Field(i).PkgPath != "main" }
	if public := slices.DeleteFunc(slices.Clone(fields), private); len(public) > 0 {
		return public
	}
	return fields
}

func listed(v reflect.Value) func() {
	if v.Len() == 0 {
		return nil
	}
	first := display.Open(v.Index(0))
	if _, drawn := first.Interface().(Figure); drawn && first.Kind() != reflect.Interface {
		frames := make([]Figure, v.Len())
		for i := range frames {
			frames[i] = display.Open(v.Index(i)).Interface().(Figure)
		}
		return func() { Animate(frames) }
	}
	columns, row := []string{"index", "value"}, func(item reflect.Value) []any { return []any{cellOf(item)} }
	if kind := first.Kind(); kind == reflect.Struct && !display.Speaks(first) && first.NumField() > 0 && first.NumField() < maxColumns {
		columns = columns[:1]
		for _, i := range shownFields(first.Type()) {
			columns = append(columns, first.Type().Field(i).Name)
		}
		row = func(item reflect.Value) (cells []any) {
			for _, i := range shownFields(item.Type()) {
				cells = append(cells, cellOf(item.Field(i)))
			}
			return cells
		}
	} else if !slices.Contains([]reflect.Kind{reflect.Slice, reflect.Array, reflect.Map, reflect.Struct}, kind) {
		return nil
	} else if v.Len() <= headRows+tailRows {
		var lines []string
		for i := range v.Len() {
			lines = append(lines, cellOf(v.Index(i)))
		}
		return func() { Printf("%s", strings.Join(lines, "\n")) }
	}
	t := NewTable(columns...)
	for i := range v.Len() {
		t.Row(append([]any{i}, row(display.Open(v.Index(i)))...)...)
	}
	return t.Show
}
