package engine

import (
	"context"

	"github.com/invariants/invariants/internal/engine/build"
	"github.com/invariants/invariants/internal/engine/cell"
)

// Draft returns the remembered declarations as they would be after decls, and
// the session's packages, for help with a cell that is still being written. It
// remembers nothing, and neither it nor the Index downloads anything.
func (s *Session) Draft(ctx context.Context, decls []cell.Decl) (memory cell.Memory, index build.Index, err error) {
	if err := s.refresh(ctx); err != nil {
		return nil, build.Index{}, err
	}
	index = s.builder.Index(ctx)
	for i, d := range decls {
		if !d.Unnamed() {
			continue
		}
		if p := index.Package(d.Path); p != nil {
			decls[i].Names = []string{p.Name}
		}
	}
	memory = s.memory.With(decls)
	if len(decls) > 0 {
		memory, _ = memory.Borrow(s.offer(memory, decls[0].Cell), decls[0].Cell)
	}
	return memory, index, nil
}
