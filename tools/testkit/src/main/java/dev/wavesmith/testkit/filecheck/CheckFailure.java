package dev.wavesmith.testkit.filecheck;

/** Ends the reading of a check file, or the matching of one block of it. The message is ready to print. */
final class CheckFailure extends RuntimeException {
    CheckFailure(String message) {
        super(message, null, false, false);
    }

    CheckFailure(CheckPlace place, String message) {
        this(place.error(message));
    }
}
