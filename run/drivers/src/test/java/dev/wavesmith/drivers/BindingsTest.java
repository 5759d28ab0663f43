package dev.wavesmith.drivers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.wavesmith.run.fault.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BindingsTest {
    @Test
    void theLibraryIsNeverUnpackedIntoTheWorkingFolder(@TempDir Path root) throws IOException {
        Path blocked = Files.createFile(root.resolve("file")).resolve("folder");
        Path homeless = Path.of("?", ".lwjgl");
        assertThrows(Fault.class, () -> Bindings.firstUsable(List.of(blocked, homeless)));
        assertFalse(Files.exists(homeless));

        Path home = root.resolve("home");
        assertEquals(home, Bindings.firstUsable(List.of(blocked, home)));
    }
}
