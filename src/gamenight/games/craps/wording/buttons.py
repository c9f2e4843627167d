"""The buttons under a table's messages. Each does what typing its command would."""

from gamenight.core.messages import command_button

ROLL = (command_button("roll", "Roll"),)
READY = (command_button("go", "Ready"),)
BETTING = (
    command_button("pass", "Pass"),
    command_button("fade", "Fade"),
    *READY,
    *ROLL,
)
REMATCH = (command_button("rematch", "Rematch"), command_button("leave", "Leave"))
