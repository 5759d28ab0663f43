package dev.wavesmith.builtins.friendly;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.SourceType;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SPIR-V's collectives. The first argument of each but Intel's is the scope of those who take part. */
final class FriendlyGroups {
    private static final Pattern COMBINING = Pattern.compile("([IFSU]|Bitwise|Logical)(Add|Mul|Min|Max|And|Or|Xor)");
    private static final List<String> OPERATIONS =
            List.of("reduce", "scan_inclusive", "scan_exclusive", "clustered_reduce");
    private static final List<String> BIT_COUNTS = List.of("bit_count", "inclusive_scan", "exclusive_scan");

    private final FriendlyCall call;
    private final Builder b;

    private FriendlyGroups(FriendlyCall call) {
        this.call = call;
        this.b = call.b;
    }

    static @Nullable Value of(FriendlyCall call) {
        return call.name.startsWith("Subgroup")
                ? new FriendlyGroups(call).ofIntel()
                : new FriendlyGroups(call).ofKhronos();
    }

    private @Nullable Value ofKhronos() {
        String name = call.name.replaceFirst("^Group(NonUniform)?", "").replace("KHR", "");
        Matcher combining = COMBINING.matcher(name);
        if (combining.matches()) {
            return combine(combining.group(1), combining.group(2).toLowerCase(Locale.ROOT));
        }
        return switch (name) {
            case "All", "Any" -> test(group() + name.toLowerCase(Locale.ROOT), flag(1));
            case "AllEqual" -> test(group() + "all_equal", call.argument(1));
            case "Elect" -> test("sub_group_elect");
            case "Broadcast" -> broadcast();
            case "BroadcastFirst" -> move("broadcast_first");
            case "Shuffle" -> move("shuffle");
            case "ShuffleXor" -> move("shuffle_xor");
            case "ShuffleUp" -> move("shuffle_up");
            case "ShuffleDown" -> move("shuffle_down");
            case "Rotate" -> move(call.count() == 3 ? "rotate" : "clustered_rotate");
            case "Ballot" -> call.call("sub_group_ballot", call.type(), flag(1));
            case "InverseBallot" -> test("sub_group_inverse_ballot", call.argument(1));
            case "BallotBitExtract" -> test("sub_group_ballot_bit_extract", call.argument(1), call.integer(2));
            case "BallotBitCount" -> call.call("sub_group_ballot_" + choice(BIT_COUNTS), call.type(), call.argument(2));
            case "BallotFindLSB" -> move("ballot_find_lsb");
            case "BallotFindMSB" -> move("ballot_find_msb");
            case "AsyncCopy" -> copy();
            case "WaitEvents" -> call.call("wait_group_events", Type.VOID, call.argument(1), call.argument(2));
            default -> null;
        };
    }

    private @Nullable Value ofIntel() {
        return switch (call.name) {
            case "SubgroupShuffleINTEL" -> shuffle(call.argument(0), call.integer(1));
            case "SubgroupShuffleXorINTEL" ->
                call.call("sub_group_shuffle_xor", call.type(), call.argument(0), call.integer(1));
            case "SubgroupShuffleDownINTEL" ->
                shuffleTwo(b.add(query(Builtin.GET_SUB_GROUP_LOCAL_ID), call.integer(2)));
            case "SubgroupShuffleUpINTEL" ->
                shuffleTwo(b.sub(
                        b.add(query(Builtin.GET_SUB_GROUP_LOCAL_ID), query(Builtin.GET_MAX_SUB_GROUP_SIZE)),
                        call.integer(2)));
            default -> null;
        };
    }

    private Value query(Builtin query) {
        return BuiltInVariables.read(b, query, Type.I32, b.i32(0));
    }

    private Value shuffle(Value value, Value lane) {
        return call.call("sub_group_shuffle", call.type(), value, lane);
    }

    /** Picks from the first argument of all lanes, followed by their second. */
    private Value shuffleTwo(Value index) {
        Value size = query(Builtin.GET_MAX_SUB_GROUP_SIZE);
        Value isFirst = b.icmp(Predicate.ULT, index, size);
        Value lane = b.select(isFirst, index, b.sub(index, size));
        return b.select(isFirst, shuffle(call.argument(0), lane), shuffle(call.argument(1), lane));
    }

    private String group() {
        boolean isSubGroup = call.literal(0) == FriendlyMemory.SUBGROUP;
        boolean isNonUniform = call.name.startsWith("GroupNonUniform");
        call.expect(isSubGroup || (call.literal(0) == FriendlyMemory.WORKGROUP && !isNonUniform));
        return isNonUniform ? "sub_group_non_uniform_" : isSubGroup ? "sub_group_" : "work_group_";
    }

    private String choice(List<String> names) {
        call.expect(call.literal(1) >= 0 && call.literal(1) < names.size());
        return names.get(call.literal(1));
    }

    private Value flag(int argument) {
        return b.zext(call.predicate(argument), call.argument(argument).type().withScalar(Type.I32));
    }

    private Value test(String builtin, Value... arguments) {
        return call.fromBooleans(b.icmp(Predicate.NE, call.call(builtin, Type.I32, arguments), 0));
    }

    private Value combine(String kind, String operator) {
        String operation = choice(OPERATIONS);
        boolean isClustered = operation.startsWith("clustered");
        String builtin = (isClustered ? "sub_group_" : group())
                + operation
                + (kind.equals("Logical") ? "_logical_" : "_")
                + operator;
        Value value = kind.equals("Logical") ? flag(2) : call.argument(2);
        Value[] arguments = isClustered ? new Value[] {value, call.integer(3)} : new Value[] {value};
        Value result = call.call(builtin, kind.equals("U"), value.type(), arguments);
        return kind.equals("Logical") ? call.fromBooleans(b.icmp(Predicate.NE, result, 0)) : result;
    }

    /** A work-item's id may be a vector here, and is one argument for each dimension in OpenCL C. */
    private Value broadcast() {
        List<Value> arguments = new ArrayList<>(List.of(call.argument(1)));
        Value id = call.argument(2);
        for (int axis = 0; axis < id.type().lanes(); axis++) {
            arguments.add(id.type().isVector() ? b.extractElement(id, axis) : id);
        }
        return call.call(group() + "broadcast", call.type(), arguments.toArray(new Value[0]));
    }

    private Value move(String builtin) {
        call.expect(call.literal(0) == FriendlyMemory.SUBGROUP);
        return call.call(
                "sub_group_" + builtin,
                call.type(),
                call.instruction.arguments().subList(1, call.count()).toArray(new Value[0]));
    }

    /** Only the symbol tells how large an element is. */
    private Value copy() {
        call.expect(call.literal(0) == FriendlyMemory.WORKGROUP && call.count() == 6);
        SourceType element =
                call.signature.parameter(1) instanceof SourceType.Pointer pointer ? pointer.pointee() : null;
        String scalar = element != null && element.scalar() instanceof SourceType.Scalar known
                ? known.name().toLowerCase(Locale.ROOT)
                : "void";
        String pointer = scalar + (element instanceof SourceType.Vector vector ? vector.length() : "") + "*";
        List<Value> arguments = call.instruction.arguments().subList(1, call.count());
        return OpenClCalls.call(
                b,
                "async_work_group_strided_copy",
                call.type(),
                arguments,
                i -> i < 2 ? pointer : OpenClCalls.spell(arguments.get(i).type(), true));
    }
}
