package dev.wavesmith.testkit.filecheck;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.base.SourcePosition;

/** A character of a text, for a message to point at. */
record CheckPlace(Text text, int offset) {
    int line() {
        return text.newlinesBetween(0, offset) + 1;
    }

    String error(String message) {
        return Diagnostic.error(position(), message).render() + "\n";
    }

    String note(String message) {
        return Diagnostic.note(position(), message).render() + "\n";
    }

    private SourcePosition position() {
        int bytes = text.content().substring(0, offset).getBytes(UTF_8).length;
        return SourceFile.of(text.name(), text.content()).position(bytes);
    }
}
