# shellcheck shell=sh
# Sourced by the other scripts, at the root of the checkout. Without a Go that
# can read go.mod, it stops them with a sentence that says what to install.
export GOWORK=off # a go.work further up is someone else's
if ! problem=$(go list -m 2>&1); then
	command -v go >/dev/null || problem='there is no go on PATH'
	echo "This needs Go $(sed -n 's/^go \([0-9]*\.[0-9]*\).*/\1/p' go.mod) or later, from https://go.dev/dl/ ($problem)." >&2
	exit 1
fi
