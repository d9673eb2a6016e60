// Package onefile makes a page and the files that it uses into one file, and saves that.
package onefile

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"mime"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// DataURL returns an address that is a file's content.
func DataURL(name string, content []byte) string {
	kind, _, _ := strings.Cut(mime.TypeByExtension(path.Ext(name)), ";")
	return "data:" + cmp.Or(kind, "application/octet-stream") + ";base64," + base64.StdEncoding.EncodeToString(content)
}

// Join puts a page's style sheets, scripts, images and linked files inside it, and at its end any licences.
func Join(page []byte, files map[string][]byte, licences string) ([]byte, error) {
	root, err := html.Parse(bytes.NewReader(page))
	if err != nil {
		return nil, err
	}
	nodes := slices.Collect(root.Descendants())
	body := nodes[slices.IndexFunc(nodes, func(n *html.Node) bool { return n.DataAtom == atom.Body })]
	for _, node := range nodes {
		at := slices.IndexFunc(node.Attr, func(a html.Attribute) bool { return a.Key == "src" || a.Key == "href" })
		if at < 0 {
			continue
		}
		address, _, _ := strings.Cut(node.Attr[at].Val, "#")
		name, _ := url.PathUnescape(address)
		content, found := files[name]
		switch {
		case !found:
		case node.DataAtom == atom.Link:
			node.Parent.InsertBefore(element(atom.Style, text(string(content))), node)
			node.Parent.RemoveChild(node)
		case node.DataAtom == atom.Script: // which cannot be deferred once it is inside, so it goes last
			node.Parent.RemoveChild(node)
			body.AppendChild(element(atom.Script, text(endsScript.ReplaceAllString(string(content), `\x3C$1`))))
		case node.DataAtom == atom.A:
			node.Attr = append(node.Attr, html.Attribute{Key: "download", Val: path.Base(name)})
			fallthrough
		default:
			node.Attr[at].Val = DataURL(name, content)
		}
	}
	if main := slices.IndexFunc(nodes, func(n *html.Node) bool { return n.DataAtom == atom.Main }); main >= 0 && licences != "" {
		fold := element(atom.Details, element(atom.Summary, text("The licences of the programs in this file")), element(atom.Pre, text(licences)))
		fold.Attr = []html.Attribute{{Key: "class", Val: "code"}}
		nodes[main].AppendChild(fold)
	}
	var joined bytes.Buffer
	err = html.Render(&joined, root)
	return joined.Bytes(), err
}

// endsScript matches what HTML would act on, even in one of a script's strings.
var endsScript = regexp.MustCompile(`(?i)<(/script|!--)`)

func element(kind atom.Atom, children ...*html.Node) *html.Node {
	node := &html.Node{Type: html.ElementNode, DataAtom: kind, Data: kind.String()}
	for _, child := range children {
		node.AppendChild(child)
	}
	return node
}

func text(s string) *html.Node { return &html.Node{Type: html.TextNode, Data: s} }
