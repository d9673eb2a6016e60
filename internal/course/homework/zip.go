package homework

import (
	"archive/zip"
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"
)

// MoodleZip is the file in which Moodle takes every student's notebook, as feedback.
const MoodleZip = "students-moodle.zip"

// MoodleName returns what a file must be called for Moodle to give it to a participant. Its mod/assign/feedback/file/importziplib.php
// cuts a name at its underscores, and goes by the number.
func MoodleName(name, participant, file string) string {
	return cmp.Or(strings.NewReplacer("_", " ", "/", " ", `\`, " ").Replace(strings.TrimLeft(name, ". ")), "Participant") + "_" + participant + "_assignsubmission_file_" + file
}

// Zip packs some files. The same files always give the same bytes.
func Zip(files map[string][]byte) []byte {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if entry, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 12, 0, 0, 0, time.UTC)}); err == nil {
			_, _ = entry.Write(files[name]) // to memory
		}
	}
	_ = w.Close()
	return packed.Bytes()
}
