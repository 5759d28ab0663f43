package dev.wavesmith.base.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import java.util.regex.Pattern;

/** What a file seems to be. A reader asks only after it has failed, to say that it was given the wrong kind of file. */
public enum FileKind {
    EMPTY("an empty file", "\\s*+\\z"),
    ELF("an ELF object", "\\x7fELF"),
    ARCHIVE("an archive", "!<arch>"),
    BITCODE("LLVM bitcode", "BC\\xc0\\xde|\\xde\\xc0\\x17\\x0b"),
    SPIRV("a SPIR-V module", "\\x03\\x02\\x23\\x07"),
    UTF_16("UTF-16 text; save it as UTF-8", "\\xff\\xfe|\\xfe\\xff|(?:[\\s -~]\\x00){4}|(?:\\x00[\\s -~]){4}"),
    IR("LLVM IR", FileKind.COMMENTS + "(?:source_filename|target|define|declare) "),
    ASSEMBLY("assembly", FileKind.COMMENTS + "(?:\\.[a-z]|[sv]_[a-z])"),
    C(
            "C source; 'clang -S -emit-llvm' turns it into IR",
            FileKind.COMMENTS + "(?:#\\s*(?:include|pragma|define|if)|(?:__kernel|kernel|__global__|__device__|typedef"
                    + "|extern|static|inline|const|struct|template|namespace|using|unsigned|void|int|float|double)\\s)"),
    UNKNOWN("something else", "");

    private static final String COMMENTS = "(?:\\s++|(?:;|//).*+|/\\*(?s:.*?)\\*/)*+";
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** Room for a licence before the first line that tells. */
    private static final int EXAMINED_BYTES = 1 << 14;

    private final String description;
    private final String beginning;

    FileKind(String description, String beginning) {
        this.description = description;
        this.beginning = beginning;
    }

    public static FileKind of(byte[] bytes) {
        String text = new String(bytes, 0, Math.min(bytes.length, EXAMINED_BYTES), ISO_8859_1);
        for (FileKind kind : values()) {
            if (Pattern.compile("(?:\\xef\\xbb\\xbf)?(?:" + kind.beginning + ")")
                    .matcher(text)
                    .lookingAt()) {
                return kind;
            }
        }
        return UNKNOWN;
    }

    /** Whether there is nothing but white space, and perhaps a byte-order mark. */
    public static boolean isBlank(byte[] bytes) {
        int at = bytes.length;
        while (at > 0 && Character.isWhitespace(bytes[at - 1])) {
            at--;
        }
        return at <= BYTE_ORDER_MARK.getBytes(UTF_8).length && text(bytes).isBlank();
    }

    /** Reads UTF-8, without the byte-order mark that some editors put first. */
    public static String text(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    }

    /** The error of a reader of this kind; or a better one, if the file is plainly of another. */
    public CompileException explain(SourceFile source, CompileException error) {
        FileKind found = of(source.bytes());
        return found == this || found == UNKNOWN || found == EMPTY
                ? error
                : new CompileException(source.position(0), "expected " + this + ", but this looks like " + found);
    }

    @Override
    public String toString() {
        return description;
    }
}
