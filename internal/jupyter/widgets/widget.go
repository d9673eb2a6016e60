package widgets

import (
	"crypto/rand"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/invariants/invariants/internal/engine/controls"
	"github.com/invariants/invariants/internal/jupyter/wire"
	"github.com/invariants/invariants/internal/pipe"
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

// widget is one control as the browser has it.
type widget struct {
	control             *controls.Control
	main, layout, style model
}

// kinds gives the names of the model and the style for each kind of control.
var kinds = map[string]struct{ model, style string }{
	pipe.KindSlider: {"IntSlider", "SliderStyle"},
	pipe.KindChoice: {"Dropdown", "DescriptionStyle"},
	pipe.KindText:   {"Text", "TextStyle"},
}

func newWidget(c *controls.Control) *widget {
	w, names := &widget{control: c}, kinds[c.Kind]
	width := "36em"
	if c.Kind == pipe.KindChoice {
		width = "max-content"
	}
	w.layout = newModel(baseModule, "Layout", baseModule, "Layout", wire.Object{"width": width, "max_width": "98%"})
	w.style = newModel(controlsModule, names.style, baseModule, "Style", wire.Object{"description_width": "initial"})
	w.main = newModel(controlsModule, names.model, controlsModule, names.model, stateOf(c.Control))
	w.main.id = c.ID
	maps.Copy(w.main.state, wire.Object{
		"description": c.Label, "layout": "IPY_MODEL_" + w.layout.id, "style": "IPY_MODEL_" + w.style.id,
	})
	return w
}

// models lists the widget's models, each after those that it refers to.
func (w *widget) models() []*model { return []*model{&w.layout, &w.style, &w.main} }

func (w *widget) model(id string) *model {
	models := w.models()
	return models[slices.IndexFunc(models, func(m *model) bool { return m.id == id })]
}

// stateOf returns the part of a widget's state that its control decides.
func stateOf(c pipe.Control) wire.Object {
	switch c.Kind {
	case pipe.KindSlider:
		value, _ := strconv.Atoi(c.Value)
		return wire.Object{"min": c.Min, "max": c.Max, "step": 1, "value": value, "continuous_update": true}
	case pipe.KindChoice:
		state := wire.Object{"_options_labels": append([]string{}, c.Options...), "index": nil}
		if i := slices.Index(c.Options, c.Value); i >= 0 {
			state["index"] = i
		}
		return state
	}
	return wire.Object{"value": c.Value, "continuous_update": false} // it sends on Enter
}

// sync gives the widget its control's range and value, and returns the state that changed.
func (w *widget) sync() wire.Object {
	changed := stateOf(w.control.Control)
	maps.DeleteFunc(changed, func(key string, value any) bool { return reflect.DeepEqual(w.main.state[key], value) })
	maps.Copy(w.main.state, changed)
	return changed
}

// valueIn reads the control's value from a client's new state.
func (w *widget) valueIn(state wire.Object) (value string, ok bool) {
	switch c := w.control; c.Kind {
	case pipe.KindSlider:
		number, ok := state["value"].(float64)
		return strconv.FormatFloat(number, 'f', 0, 64), ok
	case pipe.KindChoice:
		if i, ok := state["index"].(float64); ok && i >= 0 && i < float64(len(c.Options)) {
			return c.Options[int(i)], true
		}
		return "", false
	}
	value, ok = state["value"].(string)
	return value, ok
}
