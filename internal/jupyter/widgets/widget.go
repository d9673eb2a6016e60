package widgets

import (
	"crypto/rand"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/invariants/invariants/internal/engine/controls"
	"github.com/invariants/invariants/internal/jupyter/wire"
	"github.com/invariants/invariants/internal/pipe"
	"github.com/invariants/invariants/internal/web"
)

// The names that version 2.1 of the ipywidgets protocol uses.
const (
	commTarget      = "jupyter.widget"
	protocolVersion = "2.1.0"
	viewMIME        = "application/vnd.jupyter.widget-view+json"
	baseModule      = "@jupyter-widgets/base"
	controlsModule  = "@jupyter-widgets/controls"
)

// model is the state of one object in the browser, which has a comm of its own.
type model struct {
	id    string
	state wire.Object
}

func newModel(module, name, viewModule, view string, state wire.Object) model {
	maps.Copy(state, wire.Object{
		"_model_module": module, "_model_module_version": "2.0.0", "_model_name": name + "Model",
		"_view_module": viewModule, "_view_module_version": "2.0.0", "_view_name": view + "View",
	})
	return model{rand.Text(), state}
}

// newModule returns an anywidget, which runs a JavaScript module in the page.
func newModule(name, source string, state wire.Object) model {
	m := newModel("anywidget", "Any", "anywidget", "Any", state)
	maps.Copy(m.state, wire.Object{"_model_module_version": "*", "_view_module_version": "*", "_anywidget_id": name, "_esm": source})
	return m
}

// widget is one control as the browser has it.
type widget struct {
	control *controls.Control
	models  []model // each after those that it refers to; the last has the control's ID
}

// kinds gives the names of the model and the style for each kind of control that ipywidgets has.
var kinds = map[string]struct{ model, style string }{
	pipe.KindSlider: {"IntSlider", "SliderStyle"},
	pipe.KindFloat:  {"FloatSlider", "SliderStyle"},
	pipe.KindChoice: {"Dropdown", "DescriptionStyle"},
	pipe.KindText:   {"Text", "TextStyle"},
}

func newWidget(c *controls.Control) *widget {
	w := &widget{control: c}
	if names, ok := kinds[c.Kind]; ok {
		width := "36em"
		if c.Kind == pipe.KindChoice {
			width = "max-content"
		}
		layout := newModel(baseModule, "Layout", baseModule, "Layout", wire.Object{"width": width, "max_width": "98%"})
		style := newModel(controlsModule, names.style, baseModule, "Style", wire.Object{"description_width": "initial"})
		w.models = []model{layout, style, newModel(controlsModule, names.model, controlsModule, names.model, wire.Object{
			"description": c.Label, "layout": "IPY_MODEL_" + layout.id, "style": "IPY_MODEL_" + style.id, "_dom_classes": []string{"invariants-control", "invariants-" + c.ID},
		})}
	} else {
		w.models = []model{newModule("invariants-board", web.Board, wire.Object{"_css": web.BoardStyle})}
	}
	w.models[len(w.models)-1].id = c.ID
	w.sync()
	return w
}

func (w *widget) model(id string) model {
	return w.models[slices.IndexFunc(w.models, func(m model) bool { return m.id == id })]
}

// stateOf returns the part of a widget's state that its control decides.
func stateOf(c *controls.Control) wire.Object {
	switch c.Kind {
	case pipe.KindSlider:
		value, _ := strconv.Atoi(c.Value)
		return wire.Object{"min": c.Min, "max": c.Max, "step": 1, "value": value, "continuous_update": true}
	case pipe.KindFloat:
		number := func(text string) float64 { n, _ := strconv.ParseFloat(text, 64); return n }
		_, decimals, _ := strings.Cut(c.Options[2], ".")
		return wire.Object{
			"min": number(c.Options[0]), "max": number(c.Options[1]), "step": number(c.Options[2]), "value": number(c.Value),
			"readout_format": "." + strconv.Itoa(len(decimals)) + "f", "continuous_update": true,
		}
	case pipe.KindChoice:
		state := wire.Object{"_options_labels": append([]string{}, c.Options...), "index": nil}
		if i := slices.Index(c.Options, c.Value); i >= 0 {
			state["index"] = i
		}
		return state
	case pipe.KindText:
		return wire.Object{"value": c.Value, "continuous_update": false} // it sends on Enter
	}
	return wire.Object{"board": web.StateOf(c)}
}

// sync gives the widget its control's range and value, and returns the state that changed.
func (w *widget) sync() wire.Object {
	changed, state := stateOf(w.control), w.model(w.control.ID).state
	maps.DeleteFunc(changed, func(key string, value any) bool { return reflect.DeepEqual(state[key], value) })
	maps.Copy(state, changed)
	return changed
}

// valueIn reads the control's value from a client's new state.
func (w *widget) valueIn(state wire.Object) (value string, ok bool) {
	switch c := w.control; c.Kind {
	case pipe.KindSlider:
		number, ok := state["value"].(float64)
		return strconv.FormatFloat(number, 'f', 0, 64), ok
	case pipe.KindFloat:
		number, ok := state["value"].(float64)
		return strconv.FormatFloat(number, 'f', -1, 64), ok
	case pipe.KindChoice:
		if i, ok := state["index"].(float64); ok && i >= 0 && i < float64(len(c.Options)) {
			return c.Options[int(i)], true
		}
		return "", false
	}
	value, ok = state["value"].(string)
	return value, ok && w.control.Kind == pipe.KindText
}
