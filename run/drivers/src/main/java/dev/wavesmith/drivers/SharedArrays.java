package dev.wavesmith.drivers;

import dev.wavesmith.run.device.Arguments;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.run.memory.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * On a driver, an array that is given as a buffer and as an image, or as images of two shapes, becomes two objects.
 * Copying both back would let the one undo what was written to the other, so all but the first work on a copy, of which
 * only the changes go back.
 */
public final class SharedArrays {
    private record Copy(byte[] shared, byte[] before, byte[] after) {}

    private final List<LaunchArgument> arguments = new ArrayList<>();
    private final List<Copy> copies = new ArrayList<>();

    public SharedArrays(List<LaunchArgument> given) {
        Map<Storage, LaunchArgument> owners = new HashMap<>();
        Map<LaunchArgument, LaunchArgument> standIns = new HashMap<>();
        for (LaunchArgument argument : given) {
            if (Arguments.storageOf(argument) instanceof ByteStorage storage
                    && !owners.computeIfAbsent(storage, _ -> argument).equals(argument)) {
                arguments.add(standIns.computeIfAbsent(argument, _ -> onCopy(argument, storage.array())));
            } else {
                arguments.add(argument);
            }
        }
    }

    private LaunchArgument onCopy(LaunchArgument argument, byte[] shared) {
        copies.add(new Copy(shared, shared.clone(), shared.clone()));
        return Arguments.withStorage(argument, new ByteStorage(copies.getLast().after()));
    }

    /** The arguments to run with. Those that share a storage are equal. */
    public List<LaunchArgument> arguments() {
        return arguments;
    }

    /** Comes after the run. */
    public void merge() {
        for (Copy copy : copies) {
            for (int index = 0; index < copy.shared().length; index++) {
                if (copy.after()[index] != copy.before()[index]) {
                    copy.shared()[index] = copy.after()[index];
                }
            }
        }
    }
}
