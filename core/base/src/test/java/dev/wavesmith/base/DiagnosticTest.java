package dev.wavesmith.base;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.wavesmith.base.input.Spelling;
import java.util.List;
import org.junit.jupiter.api.Test;

class DiagnosticTest {
    @Test
    void pointsAtTheCharacterWhateverTheLineEndingAndEncoding() {
        SourceFile file = SourceFile.of("a.ll", "first\r\n\té x\r\nlast");
        assertEquals(
                "a.ll:2:4: error: wrong\n\té x\n\t  ^",
                Diagnostic.error(file.position(11), "wrong").render());
    }

    @Test
    void countsLinesThatEndInReturnsAlone() {
        SourceFile file = SourceFile.of("a.ll", "first\ra x\rlast\r");
        assertEquals(
                "a.ll:2:3: error: wrong\na x\n  ^",
                Diagnostic.error(file.position(8), "wrong").render());
    }

    @Test
    void showsOnlyPartOfAVeryLongLine() {
        SourceFile file = SourceFile.of("a.ll", "a".repeat(5000) + "X" + "b".repeat(5000));
        List<String> lines =
                Diagnostic.error(file.position(5000), "wrong").render().lines().toList();
        assertEquals(326, lines.get(1).length());
        assertEquals(lines.get(1).indexOf('X'), lines.get(2).indexOf('^'));
    }

    @Test
    void suggestsOnlyNearSpellings() {
        List<String> names = List.of("gfx900", "gfx1030", "gfx1100");
        assertEquals("; did you mean 'gfx1030'?", Spelling.suggestion("gxf1030", names));
        assertEquals("", Spelling.suggestion("sm_80", names));
    }
}
