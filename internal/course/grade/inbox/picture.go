package inbox

import (
	"encoding/base64"
	"net/http"
	"regexp"
	"strings"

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
	}
	return ""
}

// Attachment returns a [File]'s Picture as a cell holds it. One that was left out is a sentence that says so.
func Attachment(picture []byte) notebook.Bundle {
	if mime := kind(picture); mime != "" {
		return notebook.Bundle{mime: base64.StdEncoding.EncodeToString(picture)}
	}
	return notebook.Bundle{"text/plain": string(picture)}
}
