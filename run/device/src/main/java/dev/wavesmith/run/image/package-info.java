/** Two-dimensional images and their samplers, with the behaviour that OpenCL specifies. */
package dev.wavesmith.run.image;
