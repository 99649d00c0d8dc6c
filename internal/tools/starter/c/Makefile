# The copy of lockstep to build with. Change this line if it moves.
LOCKSTEP = LOCKSTEP_DIR

CFLAGS = -std=c99 -O2 -Wall -Wextra

# The program looks for the library in the folder lib beside it.
ifeq ($(shell uname),Darwin)
BESIDE = @loader_path
else
BESIDE = $$ORIGIN
endif

game: game.c lib/lockstep.h
	$(CC) $(CFLAGS) -Ilib -o $@ game.c -Llib -llockstep '-Wl,-rpath,$(BESIDE)/lib'

# This needs Go. Delete lib to build it again.
lib/lockstep.h:
	here=$$PWD && cd $(LOCKSTEP) && go run ./cmd/lockstep lib --out "$$here/lib"
