package dev.wavesmith.ir.bitcode;

import static dev.wavesmith.ir.bitcode.BitcodeException.require;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.internal.Names;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a bitcode file into a module. Opening it reads everything but the bodies of the functions, which stay
 * declarations until they are asked for: of a large library, a link needs only a few.
 */
public final class BitcodeReader {
    static final int MAGIC = 0xDEC04342;
    private static final int WRAPPER_MAGIC = 0x0B17C0DE;
    private static final int WRAPPER_OFFSET = 8;
    private static final int WRAPPER_SIZE = 12;
    static final int PRODUCER = 1;

    private final SourceFile source;
    private final Tables tables;
    private final Map<Function, Bitstream.Span> bodies = new LinkedHashMap<>();
    private @Nullable Bitstream stream;
    private int allocaAddressSpace;
    private String producer = "an unknown producer";

    /** Fills an empty module. If that has a triple already, it keeps it and its layout whatever the file says. */
    public BitcodeReader(SourceFile source, IrModule module) {
        this.source = source;
        this.tables = Tables.of(module);
        guarded(this::open);
    }

    public static boolean isBitcode(byte[] bytes) {
        return bytes.length >= Integer.BYTES && (word(bytes, 0) == MAGIC || word(bytes, 0) == WRAPPER_MAGIC);
    }

    private static int word(byte[] bytes, int offset) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(offset);
    }

    /** Whether the function has a body that is yet to be read. */
    public boolean hasUnreadBody(Function function) {
        return bodies.containsKey(function);
    }

    /** Reads a function's body, if it has an unread one. The result is not verified. */
    public void readBody(Function function) {
        Bitstream.Span body = bodies.remove(function);
        if (body != null) {
            guarded(() ->
                    new BodyReader(tables, Objects.requireNonNull(stream), function, allocaAddressSpace).read(body));
        }
    }

    public void readAllBodies() {
        List.copyOf(bodies.keySet()).forEach(this::readBody);
    }

    /** Damage shows in the readers' own checks and in the IR's rules. Any other exception is a fault of ours. */
    private void guarded(Runnable action) {
        String prefix = source.name() + ": cannot read this bitcode from ";
        try {
            action.run();
        } catch (BitcodeException problem) {
            throw new CompileException(prefix + producer + ": " + problem.getMessage());
        } catch (CompileException invalid) {
            throw new CompileException(
                    prefix + producer + ": " + invalid.diagnostic().message());
        }
    }

    private void open() {
        byte[] bytes = source.bytes();
        boolean isWrapped = word(bytes, 0) == WRAPPER_MAGIC;
        require(!isWrapped || bytes.length >= WRAPPER_SIZE + Integer.BYTES, "the file is cut short");
        int offset = isWrapped ? word(bytes, WRAPPER_OFFSET) : 0;
        int size = isWrapped ? word(bytes, WRAPPER_SIZE) : bytes.length;
        require(offset >= 0 && size >= 0 && size <= bytes.length - offset, "the file is cut short");
        BitCursor bits = new BitCursor(bytes, offset, size);
        bits.seek(Integer.SIZE);
        Bitstream file = new Bitstream(bits);
        stream = file;
        Bitstream.Span moduleBlock = null;
        String names = null;
        while (names == null && file.hasMoreBlocks() && file.next() == Bitstream.Entry.BLOCK) {
            Bitstream.Span block = file.block();
            if (block.id() == Bitstream.MODULE && moduleBlock == null) {
                moduleBlock = block;
            } else if (block.id() == Bitstream.IDENTIFICATION || block.id() == Bitstream.STRING_TABLE) {
                names = readHeading(file, block);
            }
        }
        if (moduleBlock == null || names == null) {
            throw new BitcodeException("the file is cut short, or older than LLVM 5");
        }
        readModule(
                file,
                moduleBlock,
                new GlobalReader(tables, names, !tables.module().triple().isEmpty()));
    }

    /** Notes the producer, or returns the string table. */
    private @Nullable String readHeading(Bitstream file, Bitstream.Span block) {
        String names = null;
        file.enter(block);
        while (file.nextRecord()) {
            if (block.id() == Bitstream.STRING_TABLE) {
                names = new String(file.fields().blob, StandardCharsets.ISO_8859_1);
            } else if (file.fields().code == PRODUCER) {
                producer = Names.stringLiteral(file.fields().text());
            }
        }
        return names;
    }

    private void readModule(Bitstream file, Bitstream.Span block, GlobalReader globals) {
        file.enter(block);
        for (Bitstream.Entry entry = file.next(); entry != Bitstream.Entry.END; entry = file.next()) {
            if (entry == Bitstream.Entry.RECORD) {
                globals.read(file.fields());
            } else if (file.block().id() == Bitstream.FUNCTION) {
                bodies.put(globals.nextDefinition(), file.block());
            } else {
                Consumer<Bitstream> reader = readerOf(file.block().id());
                if (reader != null) {
                    file.enter(file.block());
                    reader.accept(file);
                }
            }
        }
        globals.finish();
        allocaAddressSpace = globals.allocaAddressSpace();
    }

    /** Null for a block that only speeds up or annotates what the others say. */
    private @Nullable Consumer<Bitstream> readerOf(int blockId) {
        return switch (blockId) {
            case Bitstream.TYPES -> tables.types()::read;
            case Bitstream.ATTRIBUTE_GROUPS -> tables.attributes()::readGroups;
            case Bitstream.ATTRIBUTE_LISTS -> tables.attributes()::readLists;
            case Bitstream.CONSTANTS -> tables.values()::readConstants;
            case Bitstream.METADATA, Bitstream.METADATA_KINDS -> tables.metadata()::read;
            case Bitstream.SYNC_SCOPES -> file -> readTexts(file, tables.syncScopes());
            case Bitstream.BUNDLE_TAGS -> file -> readTexts(file, tables.bundleTags());
            default -> null;
        };
    }

    private static void readTexts(Bitstream file, List<String> texts) {
        while (file.nextRecord()) {
            texts.add(file.fields().text());
        }
    }
}
