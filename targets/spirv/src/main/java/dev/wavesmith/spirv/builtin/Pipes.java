package dev.wavesmith.spirv.builtin;

import dev.wavesmith.builtins.Overload;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.grammar.Op;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pipe functions. Clang's calls have the instructions' operands already, but for a group's scope. */
final class Pipes {
    private Pipes() {}

    static @Nullable Id lower(BuiltinCall call, Overload overload) {
        Op op = switch (overload.builtin()) {
            case READ_PIPE_2 -> Op.ReadPipe;
            case WRITE_PIPE_2 -> Op.WritePipe;
            case READ_PIPE_4 -> Op.ReservedReadPipe;
            case WRITE_PIPE_4 -> Op.ReservedWritePipe;
            case RESERVE_READ_PIPE -> Op.ReserveReadPipePackets;
            case RESERVE_WRITE_PIPE -> Op.ReserveWritePipePackets;
            case COMMIT_READ_PIPE -> Op.CommitReadPipe;
            case COMMIT_WRITE_PIPE -> Op.CommitWritePipe;
            case GROUP_RESERVE_READ_PIPE -> Op.GroupReserveReadPipePackets;
            case GROUP_RESERVE_WRITE_PIPE -> Op.GroupReserveWritePipePackets;
            case GROUP_COMMIT_READ_PIPE -> Op.GroupCommitReadPipe;
            case GROUP_COMMIT_WRITE_PIPE -> Op.GroupCommitWritePipe;
            case GET_PIPE_NUM_PACKETS -> Op.GetNumPipePackets;
            case GET_PIPE_MAX_PACKETS -> Op.GetMaxPipePackets;
            default -> Op.IsValidReserveId;
        };
        List<Id> operands = new ArrayList<>(List.of(call.argumentsFrom(0)));
        call.expect(operands.getFirst().type().isHandle());
        switch (op) {
            case IsValidReserveId -> {
                return call.fromBooleans(call.code().test(op, operands.getFirst()));
            }
            case GroupReserveReadPipePackets, GroupReserveWritePipePackets, GroupCommitReadPipe, GroupCommitWritePipe ->
                operands.addFirst(SynchronizationBuiltins.scope(call, overload.group()));
            default -> {}
        }
        return call.emit(op, operands.toArray(new Id[0]));
    }
}
