#!/bin/bash
# Prints the time to the window's first frame, and its CPU time and memory while it is left alone with a company open.
set -euo pipefail
source "$(dirname "$0")/window.sh"

IDLE_SECONDS=10
cp saves/mercenary-company.ron "$scratch/company.ron"

# The first launch also fills the graphics driver's cache.
for launch in 1 2 3 4 5; do
    start=$(date +%s%N)
    open_window "$scratch/company.ron"
    echo "Launch $launch: first frame after $((($(date +%s%N) - start) / 1000000)) ms"
    close_window
done

open_window "$scratch/company.ron"
xdotool windowfocus "$window"
for screen in 2 3 4 5 6 7 8 9 comma 1; do
    sleep 1
    xdotool key "ctrl+$screen"
done
sleep 3
before=$(cpu_ms)
sleep "$IDLE_SECONDS"
echo "Idle: $(($(cpu_ms) - before)) ms of CPU time in $IDLE_SECONDS s"
awk '/^(VmHWM|RssAnon)/ { size[$1] = $2 / 1024 }
     END { printf "Memory after every screen: %d MB at the peak; now %d MB without libraries\n", size["VmHWM:"], size["RssAnon:"] }' \
    "/proc/$pid/status"
