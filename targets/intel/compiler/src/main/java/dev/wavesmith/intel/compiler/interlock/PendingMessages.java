package dev.wavesmith.intel.compiler.interlock;

import dev.wavesmith.intel.compiler.mir.RegisterUse;

/** The messages that may be under way at some place: for each register, the tokens of those that write it and read it. */
final class PendingMessages {
    /** The address register is the only special one that a message names. */
    private static final int REGISTERS = RegisterUse.ADDRESS + 1;

    private final int[] writers = new int[REGISTERS];
    private final int[] readers = new int[REGISTERS];
    /** The tokens whose messages may yet write, and may yet read. Bits of others in the arrays mean nothing. */
    int writing;

    int reading;

    int writersOf(int register) {
        return register < REGISTERS ? writers[register] & writing : 0;
    }

    int readersOf(int register) {
        return register < REGISTERS ? readers[register] & reading : 0;
    }

    void complete(int results, int sources) {
        writing &= ~results;
        reading &= ~(results | sources);
    }

    void start(int token, RegisterUse use) {
        int bit = 1 << token;
        for (int register = 0; register < REGISTERS; register++) {
            writers[register] &= ~bit;
            readers[register] &= ~bit;
        }
        for (int index = 0; index < use.writeCount(); index++) {
            writers[use.write(index)] |= bit;
        }
        for (int index = 0; index < use.readCount(); index++) {
            if (use.read(index) < REGISTERS) {
                readers[use.read(index)] |= bit;
            }
        }
        writing = use.writeCount() > 0 ? writing | bit : writing & ~bit;
        reading |= bit;
    }

    void addAll(PendingMessages other) {
        for (int register = 0; register < REGISTERS; register++) {
            writers[register] = writersOf(register) | other.writersOf(register);
            readers[register] = readersOf(register) | other.readersOf(register);
        }
        writing |= other.writing;
        reading |= other.reading;
    }

    /** The tokens with which more is pending here than in {@code other}, among results or among sources. */
    int beyond(PendingMessages other, boolean ofResults) {
        int tokens = 0;
        for (int register = 0; register < REGISTERS; register++) {
            tokens |= ofResults
                    ? writersOf(register) & ~other.writersOf(register)
                    : readersOf(register) & ~other.readersOf(register);
        }
        return tokens;
    }
}
