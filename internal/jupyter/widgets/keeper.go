package widgets

import (
	"github.com/invariants/invariants/internal/engine/controls"
	"github.com/invariants/invariants/internal/jupyter/wire"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/web"
)

// Jupyter's messages cannot reach a cell that was reloaded or pasted, nor save
// anything with it. So a page is given one widget that has no view, the keeper,
// which is told of every change to a panel and does those things from inside.
// A page that cannot run it never says hello, and makes do with the messages.

// controlTarget is the comm that a page's widget manager opens when it starts.
const controlTarget = "jupyter.widget.control"

// Sought takes the target of a comm that a client tried to open. The first page
// to seek widgets is sent the keeper, and later ones find it among the [Manager.Comms].
func (m *Manager) Sought(target string) {
	if target == controlTarget && m.keeper == nil {
		m.keeper = new(newModule("invariants-keeper", web.Keeper(), wire.Object{"_css": web.KeeperStyle}))
		m.open(*m.keeper)
	}
}

// Settle sends the News of keeper.js.
func (v *view) Settle(p *controls.Panel, over bool) {
	if p.Cell.ID == "" {
		return
	}
	var slots []wire.Object
	for _, s := range p.Slots() {
		slot := wire.Object{"saved": stored(s.Static)}
		if s.Control != nil {
			slot["view"] = s.Control.ID
		} else if s.Hidden {
			slot["hidden"] = true
		}
		slots = append(slots, slot)
	}
	news := wire.Object{
		"run": v.run, "cell": p.Cell.ID, "slots": slots, "over": over, "retired": p.Retired(),
		"metadata": wire.Object{"key": controls.MetadataKey, "value": p.Saved()},
	}
	if v.told != v.hellos {
		head := []wire.Object{}
		for _, o := range p.Head() {
			head = append(head, stored(o))
		}
		v.told, news["start"] = v.hellos, wire.Object{"source": p.Cell.Source, "head": head}
	}
	v.publish(v.Cause, "comm_msg", nil, wire.Object{"comm_id": v.keeper.id, "data": wire.Object{"method": "custom", "content": news}})
}

// stored returns an output as a notebook has it.
func stored(o notebook.Output) wire.Object {
	if o.Type == notebook.Stream {
		return wire.Object{"output_type": o.Type, "name": o.Name, "text": o.Text}
	}
	data, metadata := bundles(o, nil)
	return wire.Object{"output_type": o.Type, "data": data, "metadata": metadata}
}
