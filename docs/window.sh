# For the scripts beside it: Muster's real window, on a display and with a home folder of its own.
# Needs Linux with Xvfb, xdotool and Mesa. MUSTER names a built program; without it, a release is built.

cd "$(dirname "${BASH_SOURCE[0]}")/.."
if [ -z "${MUSTER:-}" ]; then
    cargo build --release --locked
    MUSTER=${CARGO_TARGET_DIR:-target}/release/muster
fi

scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$scratch"' EXIT
mkfifo "$scratch/display"
Xvfb -displayfd 3 -screen 0 1280x720x24 -noreset 3>"$scratch/display" 2>/dev/null &
read -r display <"$scratch/display"
export DISPLAY=:$display HOME=$scratch XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data
export WINIT_X11_SCALE_FACTOR=1
unset WAYLAND_DISPLAY

# Starts Muster with these arguments, and sets `pid` and `window` once its first frame shows.
open_window() {
    "$MUSTER" "$@" &
    pid=$!
    until window=$(xdotool search --onlyvisible --pid "$pid" 2>/dev/null); do
        kill -0 "$pid"
        sleep 0.01
    done
}

close_window() {
    kill "$pid"
    wait "$pid" || true
}

cpu_ms() {
    awk -v hertz="$(getconf CLK_TCK)" '{ printf "%d", ($14 + $15) * 1000 / hertz }' "/proc/$pid/stat"
}
