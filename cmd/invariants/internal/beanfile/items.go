package beanfile

import (
	"fmt"
	"regexp"
	"strings"
)

var spacedColon = regexp.MustCompile(` *: *`)

// holdsItems reports whether the first pile is an item. A colon further along a
// row under a header belongs to some other column.
func (t table) holdsItems() bool {
	r := t.rows[0]
	if r.isNamed() || t.header != nil && r.separator != ' ' && !strings.Contains(filled(r.cells)[0], ":") {
		return false
	}
	return strings.Contains(r.text, ":") && strings.Contains(append(items(r.text), "")[0], ":")
}

func (t table) readItems(c *collector) (string, error) {
	leading, err := t.leading()
	if err != nil {
		return "", err
	}
	for _, r := range t.rows {
		if err := c.addItems(r.text, leading == counts); err != nil {
			return "", r.fault("%w", err)
		}
	}
	if leading == counts {
		return "count:position items", nil
	}
	return "position:count items", nil
}

// addItems adds the position:count items in text.
func (c *collector) addItems(text string, reversed bool) error {
	for _, item := range items(text) {
		position, count, ok := strings.Cut(item, ":")
		if !ok || strings.Contains(count, ":") {
			return fmt.Errorf("%s is not of the form position:count: give every pile a position, or none", quote(item))
		}
		if reversed {
			position, count = count, position
		}
		if err := c.add(position, count); err != nil {
			return fmt.Errorf("in %s, %w", quote(item), err)
		}
	}
	return nil
}

// items cuts text into its items. The commas in "0:1,000" mark off thousands,
// and the comma in "0:2,4:2" separates.
func items(text string) []string {
	text = spacedColon.ReplaceAllString(strings.ReplaceAll(unwrap(text), `"`, ""), ":")
	var found []string
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t\n;|", r) }) {
		if strings.Count(field, ":") == 1 {
			found = append(found, strings.Trim(field, ","))
		} else {
			found = append(found, filled(strings.Split(field, ","))...)
		}
	}
	return found
}
