package dev.wavesmith.intel.isa.encoding;

import dev.wavesmith.intel.isa.ExecutionPipe;
import dev.wavesmith.intel.isa.XeDependence;
import dev.wavesmith.intel.isa.XeDependence.TokenUse;
import dev.wavesmith.intel.isa.XeOpcode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ten bits of an {@link XeDependence}. Only some pairs of a distance and a token fit, and others for a message. */
final class DependenceCodes {
    private record Pair(ExecutionPipe pipe, TokenUse use) {}

    private static final List<ExecutionPipe> PIPES = List.of(ExecutionPipe.values());
    private static final List<TokenUse> LONE_USES = List.of(TokenUse.RESULT, TokenUse.SOURCES, TokenUse.SET);
    private static final int FIRST_LONE_USE = 4;

    private static final List<Pair> MESSAGE_PAIRS = List.of(
            new Pair(ExecutionPipe.ALL, TokenUse.SET),
            new Pair(ExecutionPipe.FLOAT, TokenUse.SET),
            new Pair(ExecutionPipe.INTEGER, TokenUse.SET));
    private static final List<Pair> PRODUCT_PAIRS = List.of(
            new Pair(ExecutionPipe.INFERRED, TokenUse.SET),
            new Pair(ExecutionPipe.INFERRED, TokenUse.SOURCES),
            new Pair(ExecutionPipe.INFERRED, TokenUse.RESULT));
    private static final List<Pair> OTHER_PAIRS = List.of(
            new Pair(ExecutionPipe.INFERRED, TokenUse.RESULT),
            new Pair(ExecutionPipe.INFERRED, TokenUse.SOURCES),
            new Pair(ExecutionPipe.ALL, TokenUse.RESULT));

    private DependenceCodes() {}

    static int encode(XeOpcode opcode, XeDependence dependence) {
        if (dependence.use() == TokenUse.NONE) {
            return dependence.distance() == 0 ? 0 : PIPES.indexOf(dependence.pipe()) << 3 | dependence.distance();
        }
        if (dependence.distance() == 0) {
            return (FIRST_LONE_USE + LONE_USES.indexOf(dependence.use())) << 5 | dependence.token();
        }
        int pair = pairs(opcode).indexOf(new Pair(dependence.pipe(), dependence.use()));
        if (pair < 0) {
            throw new IllegalArgumentException(opcode + " cannot have " + dependence);
        }
        return (pair + 1) << 8 | dependence.distance() << 5 | dependence.token();
    }

    static @Nullable XeDependence decode(XeOpcode opcode, int code) {
        int token = code & 0x1f;
        int middle = code >> 5 & 7;
        if (code >> 8 != 0) {
            Pair pair = pairs(opcode).get((code >> 8) - 1);
            return new XeDependence(pair.pipe, middle, pair.use, token);
        }
        if (middle >= FIRST_LONE_USE) {
            int use = middle - FIRST_LONE_USE;
            return use < LONE_USES.size() ? XeDependence.onToken(LONE_USES.get(use), token) : null;
        }
        return code >> 3 < PIPES.size() ? XeDependence.onPipe(PIPES.get(code >> 3), code & 7) : null;
    }

    private static List<Pair> pairs(XeOpcode opcode) {
        return switch (opcode.form()) {
            case SEND -> MESSAGE_PAIRS;
            case SYSTOLIC -> PRODUCT_PAIRS;
            default -> OTHER_PAIRS;
        };
    }
}
