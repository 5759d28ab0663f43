package dev.wavesmith.testkit.filecheck;

import dev.wavesmith.testkit.filecheck.CheckPattern.Capture;
import dev.wavesmith.testkit.filecheck.CheckPattern.Fixed;
import dev.wavesmith.testkit.filecheck.CheckPattern.NumericUse;
import dev.wavesmith.testkit.filecheck.CheckPattern.Piece;
import dev.wavesmith.testkit.filecheck.CheckPattern.Regex;
import dev.wavesmith.testkit.filecheck.CheckPattern.StringUse;
import dev.wavesmith.testkit.filecheck.Directive.Kind;
import dev.wavesmith.testkit.filecheck.Settings.Switch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads one pattern: fixed text, <code>{{regular expressions}}</code> and {@code [[substitution blocks]]}. */
final class PatternParser {
    private final Settings settings;
    private final Variables variables;
    private final List<Piece> pieces = new ArrayList<>();
    private final List<Capture> captures = new ArrayList<>();
    private final Set<String> definedNumbers = new HashSet<>();

    PatternParser(Settings settings, Variables variables) {
        this.settings = settings;
        this.variables = variables;
    }

    CheckPattern parse(Cursor in, Kind kind, boolean literal) {
        CheckPlace place = in.place();
        boolean fullLine = settings.has(Switch.MATCH_FULL_LINES) && kind != Kind.NOT;
        String margin = settings.has(Switch.STRICT_WHITESPACE) ? "" : " *";
        if (kind == Kind.EMPTY) {
            pieces.add(new Regex("(?<=\\n)" + PosixRegex.LINE_END));
        } else if (literal) {
            pieces.add(new Fixed(in.rest()));
        } else if (fullLine) {
            pieces.add(new Regex(PosixRegex.LINE_START + margin));
            parsePieces(in);
            pieces.add(new Regex(margin + PosixRegex.LINE_END));
        } else {
            parsePieces(in);
        }
        return new CheckPattern(List.copyOf(pieces), List.copyOf(captures), settings.has(Switch.IGNORE_CASE), place);
    }

    private void parsePieces(Cursor in) {
        while (!in.atEnd()) {
            if (in.accept("{{")) {
                parseRegex(in);
            } else if (!in.startsWith("[[[") && in.accept("[[")) {
                Cursor block = in.take(blockLength(in));
                in.take(2);
                parseBlock(block);
            } else {
                String rest = in.rest();
                int length = Math.min(nextOpening(rest, "{{"), nextOpening(rest, "[["));
                pieces.add(new Fixed(in.take(length).rest()));
            }
        }
    }

    private static int nextOpening(String text, String opening) {
        int index = text.indexOf(opening, 1);
        return index < 0 ? text.length() : index;
    }

    private void parseRegex(Cursor in) {
        int length = in.rest().indexOf("}}");
        if (length < 0) {
            throw in.failure("found start of regex string with no end '}}'");
        }
        pieces.add(new Regex("(?:" + PosixRegex.translate(in.take(length)) + ")"));
        in.take(2);
    }

    /** Finds the brackets that close a block, past those of any regular expression in it. */
    private static int blockLength(Cursor in) {
        String text = in.rest();
        int depth = 0;
        int at = 0;
        while (at < text.length() && depth >= 0) {
            if (depth == 0 && text.startsWith("]]", at)) {
                return at;
            }
            char c = text.charAt(at);
            depth += c == '[' ? 1 : c == ']' ? -1 : 0;
            at += c == '\\' ? 2 : 1;
        }
        throw in.failure("invalid substitution block, no ]] found");
    }

    private void parseBlock(Cursor block) {
        if (block.accept("#") || (block.startsWith("@") && !block.rest().contains(" "))) {
            parseNumericBlock(block);
            return;
        }
        CheckPlace place = block.place();
        String name = block.name();
        if (block.accept(":")) {
            variables.declareString(name, place);
            captures.add(new Capture(name, null));
            pieces.add(new Regex("(" + (block.atEnd() ? "" : PosixRegex.translate(block)) + ")"));
        } else if (block.atEnd()) {
            int group = captures.lastIndexOf(new Capture(name, null)) + 1;
            pieces.add(group > 0 ? new Regex("(?:\\" + group + ")") : new StringUse(name, place));
        } else {
            throw block.failure("invalid name in string variable use");
        }
    }

    private void parseNumericBlock(Cursor in) {
        CheckPlace place = in.place();
        String source = in.rest();
        NumericParser.Block block = new NumericParser(in, variables, definedNumbers).parse(":");
        NumericExpression expression = block.expression();
        Piece number = expression == null
                ? new Regex(block.format().wildcard())
                : new NumericUse(source, expression, block.format(), place);
        String name = block.name();
        if (name == null) {
            pieces.add(number);
        } else {
            captures.add(new Capture(name, block.format()));
            pieces.addAll(List.of(new Regex("("), number, new Regex(")")));
        }
    }
}
