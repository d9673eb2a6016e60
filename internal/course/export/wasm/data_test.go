package wasm

import (
	"bytes"
	"encoding/binary"
	"math/rand"
	"slices"
	"testing"

	"github.com/tetratelabs/wazero"
)

// module returns a program that has four pages of memory, some data, and then one more section.
func module(segments ...segment) []byte {
	data := encode(segments)
	return slices.Concat([]byte(moduleMark+"\x05\x03\x01\x00\x04\x0b"), binary.AppendUvarint(nil, uint64(len(data))), data, []byte("\x00\x05\x03end."))
}

func memory(t *testing.T, program []byte) []byte {
	t.Helper()
	runtime := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter())
	defer runtime.Close(t.Context()) //nolint:errcheck // it has no files
	instance, err := runtime.Instantiate(t.Context(), program)
	if err != nil {
		t.Fatal(err)
	}
	all, _ := instance.Memory().Read(0, instance.Memory().Size())
	return slices.Clone(all)
}

func TestJoiningDataKeepsTheMemory(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for range 50 {
		var segments []segment
		want := make([]byte, 4<<16)
		for at := random.Intn(200); at < len(want)-100; at += random.Intn(2 << random.Intn(14)) {
			data := want[at : at+1+random.Intn(50)]
			random.Read(data)
			segments, at = append(segments, segment{uint64(at), data}), at+len(data)
		}
		random.Shuffle(len(segments), func(i, j int) { segments[i], segments[j] = segments[j], segments[i] })
		program := module(segments...)
		if !bytes.Equal(memory(t, JoinData(program)), want) || !bytes.Equal(program, module(segments...)) {
			t.Fatal("the memory, or the program that was given, has changed")
		}
	}
}

func TestOnlyCloseSegmentsAreJoined(t *testing.T) {
	far := segment{100_000, []byte("far")}
	got := JoinData(module(segment{67, []byte("b")}, far, segment{64, []byte("a")}))
	if want := module(segment{64, []byte("a\x00\x00b")}, far); !bytes.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnUnusualProgramStaysAsItIs(t *testing.T) {
	usual := module(segment{1, []byte("a")}, segment{3, []byte("b")})
	programs := [][]byte{
		module(segment{2, []byte("b")}, segment{1, []byte("aa")}),
		bytes.Replace(usual, []byte("\x00\x41\x03"), []byte("\x00\x23\x03"), 1), // the address is in a variable
		bytes.Replace(usual, []byte("\x00\x41\x03"), []byte("\x00\x41\x43"), 1), // it is negative
	}
	for size := range bytes.IndexByte(usual, 'b') + 1 {
		programs = append(programs, usual[:size])
	}
	for _, program := range programs {
		if got := JoinData(program); !bytes.Equal(got, program) {
			t.Errorf("%q became %q", program, got)
		}
	}
}
