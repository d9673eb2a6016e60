package wasm

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"os/exec"
	"time"
)

// squeezer writes what lzma.js reads. Go has no encoder that does nearly as well as Python's.
const squeezer = `import lzma, sys
way = dict(id=lzma.FILTER_LZMA1, preset=6, dict_size=1 << 25, lc=4, lp=0, pb=0)
sys.stdout.buffer.write(lzma.compress(sys.stdin.buffer.read(), lzma.FORMAT_ALONE, filters=[way]))`

// Squeeze compresses something a third smaller than [Pack] does, and takes far longer. It takes what that
// has packed, too. With a Python that was built without its lzma module, it only packs.
func (m *Maker) Squeeze(ctx context.Context, python string, given []byte) ([]byte, error) {
	data := given
	squeezed, err := remembered(append([]byte(squeezer), given...), func() ([]byte, error) {
		if r, err := gzip.NewReader(bytes.NewReader(given)); err == nil {
			if data, err = io.ReadAll(r); err != nil {
				return nil, err
			}
		}
		if time.Since(m.saidSqueezing) > 20*time.Second {
			m.saidSqueezing = time.Now()
			fmt.Fprintln(m.progress, "Compressing Go for the browser. Later exports reuse this.")
		}
		cmd := exec.CommandContext(ctx, python, "-I", "-c", squeezer)
		cmd.Stdin = bytes.NewReader(data)
		out, err := cmd.Output()
		if err == nil {
			_, err = binary.Encode(out[min(5, len(out)):], binary.LittleEndian, uint64(len(data))) // Python leaves the size unsaid
		}
		return out, err
	})
	if err != nil && ctx.Err() == nil {
		return Pack(data), nil
	}
	return squeezed, err
}
