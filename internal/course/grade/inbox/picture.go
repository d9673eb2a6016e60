package inbox

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/notebook"
)

var heic = regexp.MustCompile(`^ftyp(hei[cxms]|hev[cx]|m[is]f1)`)

// kind returns the MIME type of a photograph or a scan, from its first bytes, or "" for anything else.
func kind(data []byte) string {
	switch mime := http.DetectContentType(data); {
	case mime == "application/pdf", strings.HasPrefix(mime, "image/") && mime != "image/bmp" && mime != "image/x-icon": // text may begin as those two do
		return mime
	case len(data) > 12 && heic.Match(data[4:12]):
		return "image/heic"
	case len(data) > 12 && string(data[4:12]) == "ftypavif":
		return "image/avif"
	case bytes.HasPrefix(data, []byte("II*\x00")), bytes.HasPrefix(data, []byte("MM\x00*")):
		return "image/tiff"
	case len(data) > 18 && string(data[:2]) == "BM" && string(data[15:18]) == "\x00\x00\x00":
		return "image/bmp"
	}
	return ""
}

// Attachment returns a [File]'s Picture as a cell holds it. One that was left out is text, which completes "NAME …".
func Attachment(picture []byte) notebook.Bundle {
	if mime := kind(picture); mime != "" {
		return notebook.Bundle{mime: base64.StdEncoding.EncodeToString(picture)}
	}
	return notebook.Bundle{"text/plain": string(picture)}
}

func leftOut(why string, limit int) []byte {
	return fmt.Appendf(nil, "was handed in, but is not shown here, as %s than the limit of %d MB. Open it in the submission.", why, limit>>20)
}

// picture returns what is kept of a photograph or a scan.
func (r *reader) picture(data []byte) []byte {
	if len(data) > maxFileBytes {
		return leftOut("it is larger", maxFileBytes)
	} else if data = shrink(data); r.pictures.Add(int64(len(data))) > maxPictures {
		return leftOut("the class's pictures come to more", maxPictures)
	}
	return data
}

// attach returns a cell with all its pictures as attachments, each under the type that its content has.
func (r *reader) attach(c notebook.Cell) notebook.Cell {
	pictures := map[string][]byte{}
	if c.Type != notebook.Code || strings.Contains(c.Source, "](data:") { // in Go, an address is part of the answer
		c.Source, pictures = markup.Detach(c.Source)
	}
	all := map[string]notebook.Bundle{}
	for name, bundle := range c.Attachments {
		all[name] = bundle
		for mime := range bundle {
			if data, _ := bundle.Bytes(mime); kind(data) != "" && len(data) > len(pictures[name]) {
				pictures[name] = data
			}
		}
	}
	for name, data := range pictures {
		if kind(data) != "" {
			all[name] = Attachment(r.picture(data))
		} else if bytes.Contains(data, []byte("<svg")) {
			all[name] = notebook.Bundle{"image/svg+xml": string(data)}
		} else {
			all[name] = notebook.Bundle{"application/octet-stream": base64.StdEncoding.EncodeToString(data)}
		}
	}
	if c.Attachments = nil; len(all) > 0 {
		c.Attachments = all
	}
	return c
}
