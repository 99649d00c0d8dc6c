# The copy of lockstep to build with. Change this line if it moves.
LOCKSTEP = LOCKSTEP_DIR

# Builds the add-on into addons/lockstep. Set GODOT if Godot is not on the PATH as godot.
addon:
	bash $(LOCKSTEP)/bindings/godot/scripts/add-to-project .

.PHONY: addon
