#!/bin/bash
# Makes the manual's pictures again, by playing an example campaign in the real window. Needs ImageMagick too.
set -euo pipefail
source "$(dirname "$0")/window.sh"

save="$scratch/Harrow Lancers.ron"
cp saves/mercenary-company.ron "$save"

# Until the window has nothing left to do, forecasts included.
settle() {
    local before=-1
    until [ "$before" = "$(cpu_ms)" ]; do
        before=$(cpu_ms)
        sleep 1
    done
}

click() {
    xdotool mousemove "$1" "$2" sleep 0.5 click 1 sleep 0.5 mousemove 0 719
    settle
}

press() {
    xdotool key --delay 300 "$@"
    settle
}

# Without the strip along the bottom, which names the save's file.
shoot() {
    import -window "$window" -crop 1280x693+0+0 +repage +dither -colors 255 -strip "PNG8:docs/$1.png"
    echo "docs/$1.png"
}

# Soft shading would show bands in 255 colours.
shoot_in_full_colour() {
    import -window "$window" -crop 1280x693+0+0 +repage -strip "PNG24:docs/$1.png"
    echo "docs/$1.png"
}

open_window "$save"
xdotool windowfocus "$window" mousemove 0 719
settle

press ctrl+g
shoot_in_full_colour star-map

press ctrl+r
click 300 246 # the Halberd
click 470 325 # its left PPC
press Delete Return
xdotool type --delay 100 "large laser"
press Return ctrl+f
xdotool type --delay 100 "heat sink"
press Return ctrl+f Return ctrl+f BackSpace F6
shoot refit
press ctrl+z ctrl+z ctrl+z ctrl+z

xdotool key ctrl+3 sleep 1
settle
shoot contracts
click 212 653 # Accept
click 720 337 # Assign enough

press ctrl+2
press Down Down Down # to the first Mek
shoot toe
press Up
click 260 118 # Chart
shoot chart
click 203 118 # Tree

for _ in $(seq 20); do
    press ctrl+Return
    press ctrl+s
    grep -q 'engagement: Some' "$save" && break
done
shoot briefing

press ctrl+e
shoot operation

press ctrl+4
click 790 647 # Fight
xdotool mousemove 243 303 sleep 0.5 click 1 sleep 1 mousemove 0 719 # Watch the replay
press Home Next Next Next Next Next Right Right Right Right plus
shoot replay

# The same battle again, from its save, under the player's command.
close_window
rm -r "$XDG_DATA_HOME"
open_window "$save"
xdotool windowfocus "$window" mousemove 0 719
press ctrl+4
click 935 647 # Command
press space # until first contact
click 1055 85 # By hand
click 1105 205 # Take it for good
click 965 653 # Advise
shoot command
