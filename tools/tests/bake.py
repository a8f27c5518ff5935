"""Tests eddy-bake as a user runs it: bake.py EDDY_BAKE BAKE_ORACLE. An .exe runs under Wine."""
import contextlib
import hashlib
import math
import os
import pty
import resource
import shlex
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

sys.dont_write_bytecode = True
import readers

PROGRAM, ORACLE = map(os.path.abspath, sys.argv[1:3])
WINDOWS = PROGRAM.endswith(".exe")
BAKE = ["wine", PROGRAM] if WINDOWS else [PROGRAM]
posix_only = unittest.skipIf(WINDOWS, "it needs a POSIX terminal, file size limit or link")
IMAGE = "--size 37x21 --first -5,3 --step 2.5"  # The grids of oracle.cpp.
VOLUME = "--size 7x5x3 --first 1,-2,3"
CELLS = "--basis cellular --seed 3 --fractal none --frequency 0.05"
RIDGES = "--basis value --seed 4 --fractal ridged --octaves 3 --warp 20"
QUICK = "--basis value --fractal none"
WORLD = """# Höhe über dem Meer
param sea_level = 62 in 0 to 128
param shift = [0, 0]
param pattern = 0
land = fbm(simplex(seed = pattern), frequency = 0.005)
height = sea_level + 10 * translate(land, shift)
flow = curl(with_speed(land, 60))
potential = with_speed(land, 60)
later = evolve(scale(cellular(seed = 3), 0.05), time)
colour = stack(x / 255, y / 255, z / 255, 1 / 3)
ramp = x - 5
"""


def expected(case):
    return readers.unpack("<f", subprocess.check_output([ORACLE, case]))


def run(options, **how):
    return subprocess.run([*BAKE, *shlex.split(options)], capture_output=True, encoding="utf-8", **how)


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def bake(self, options, name, warning=""):
        done = run(f"{options} -o {shlex.quote(name)}")
        self.assertEqual((done.returncode, bool(done.stderr)), (0, bool(warning)), options + done.stderr)
        self.assertIn(warning, done.stderr)
        return Path(name).read_bytes()

    def assert_near(self, found, wanted, tolerance):
        self.assertEqual(len(found), len(wanted))
        self.assertLessEqual(max(abs(a - b) for a, b in zip(found, wanted)), tolerance)


class Values(Case):
    def test_exr_has_the_bits_of_the_library(self):
        for case, options in {
            "usual": "",
            "cells": CELLS,
            "flames": "--basis perlin --seed 18446744073709551615 --fractal turbulence --octaves 4 --frequency 0.02"
                      " --lacunarity 2.5 --gain 0.6 --rotation -0.5",
            "everything": f"{RIDGES} --time -7.5 --tile 256 -q",
            "flow": "--map curl --obstacle 15 --obstacle-x 30 --obstacle-y 20",
        }.items():
            with self.subTest(case):
                self.assertEqual(readers.exr(self.bake(f"{IMAGE} {options}", "a.exr")), ((37, 21), expected(case)))

    def test_heights_map_from_the_bounds(self):
        for case, options, low in ("usual", "", -1), ("everything", f"{RIDGES} --time -7.5 --tile 256 -q", 0):
            unit = [(value - low) / (1 - low) for value in expected(case)]
            words = [round(x * 65535) for x in unit]
            self.assertEqual(readers.unpack("<H", self.bake(f"{IMAGE} {options}", "a.r16")), words)
            self.assertEqual(readers.unpack("<H", self.bake(f"{IMAGE} {options}", "a.raw")), words)
            self.assertEqual(readers.dds(self.bake(f"{IMAGE} {options} --bits 16", "a.dds")), ((37, 21), words))
            for how in "small", "fast":
                self.assertEqual(readers.png(self.bake(f"{IMAGE} {options} --compression {how}", "a.png")), ((37, 21), words))
            self.assertEqual(readers.png(self.bake(f"{IMAGE} {options} --bits 8", "a.png"))[1],
                             [round(x * 255) for x in unit])

    def test_normals_agree_with_differences_of_the_heights(self):
        options = "--size 12x12 --first 300,200 --step 0.25 --octaves 2"
        heights = readers.exr(self.bake(options, "h.exr"))[1]
        for more, relief, green in ("", 64, 1), ("--relief 200 --green down", 200, -1):
            normals = readers.exr(self.bake(f"{options} --map normal {more}", "n.exr"))[1]
            for i in (y * 12 + x for y in range(1, 11) for x in range(1, 11)):
                # The bounds span 2, and neighbours are 0.5 apart. The row above has the lower index.
                right, up = (heights[i + 1] - heights[i - 1]) * relief, (heights[i - 12] - heights[i + 12]) * relief
                length = math.hypot(right, up, 1)
                self.assert_near(normals[3 * i:3 * i + 3], [-right / length, -green * up / length, 1 / length], 1e-3)
            for bits in 8, 16:
                colours = readers.png(self.bake(f"{options} --map normal {more} --bits {bits}", "n.png"))[1]
                self.assert_near(colours, [(x + 1) / 2 * (2**bits - 1) for x in normals], 0.5)

    def test_volumes(self):
        gusts = f"{RIDGES} --tile 256 -q --speed 3 --obstacle 25 --obstacle-x 60 --obstacle-y 0 --obstacle-z 70"
        for case, options in ("wind", ""), ("gusts", gusts):
            self.assertEqual(readers.vf(self.bake(f"{VOLUME} {options}", "a.vf")), ((7, 5, 3), expected(case)))
            self.assertEqual(readers.fga(self.bake(f"{VOLUME} {options}", "a.fga")),
                             ((7, 5, 3), [8, -40, 40, 120, 40, 88] + expected(case)))
        self.assertEqual(readers.vf(self.bake(f"{VOLUME} {CELLS} --map height", "a.vf"))[1], expected("density"))

    def test_a_volume_has_a_time(self):
        self.assertEqual(readers.dds(self.bake(f"{VOLUME} {CELLS} --time 2.5", "a.dds")), ((7, 5, 3), expected("later")))

    def test_the_files_of_release_1_0(self):
        """Release 1.0 gave these digests. Those of PNG and EXR are of the numbers, which do not depend on zlib's version."""
        for command, digest in {
            "--basis perlin --octaves 6 --size 33 -o a.r16": "e84b4f7b86a1d6d5",
            "--tile 256 --basis value --octaves 2 -o a.r16": "4f6dd7c2d1b79fdb",
            "--basis cellular --fractal none --size 20 -o a.r16": "49d8241f792cac93",
            "--fractal ridged --warp 40 --time 12.5 --seed -1 --size 20 -o a.png": "a4847063324b472c",
            "--map normal --bits 8 --rotation 0.5 --size 20 -o a.png": "89131f3e9f0d8f66",
            "--map curl --obstacle 9 --first 250 --size 20 -o a.exr": "4788b3b8a456ee4e",
            "--octaves 2 --size 5 -o a.fga": "e1c3b69b5044d745",
            "--fractal turbulence --map height --size 5 -o a.vf": "cd11ffc7b4d87eb3",
        }.items():
            options, name = command.split(" -o ")
            data = self.bake(options, name)
            if name in ("a.png", "a.exr"):
                data = repr(getattr(readers, name[2:])(data)).encode()
            self.assertEqual(hashlib.sha256(data).hexdigest()[:16], digest, command)

    def test_a_small_tile_has_the_speed_that_was_asked_for(self):
        values = readers.vf(self.bake("--size 32 --tile 32 --step 1 --speed 60", "a.vf"))[1]
        self.assertAlmostEqual(math.sqrt(3 * sum(x * x for x in values) / len(values)), 60, delta=6)

    def test_separate_tiles_meet(self):
        here, right, below = (readers.unpack("<H", self.bake(f"--size 33 --warp 30 --first {first}", "a.r16"))
                              for first in ("-32,0", "0,0", "-32,32"))
        self.assertEqual(here[32::33], right[0::33])
        self.assertEqual(here[-33:], below[:33])
        self.assertNotEqual(here, right)

    def test_bands_and_threads_change_nothing(self):
        last = readers.exr(self.bake(f"{QUICK} --size 32000x1 --first 0,16 --threads 1", "a.exr"))[1]
        self.assertEqual(readers.exr(self.bake(f"{QUICK} --size 32000x17 --threads 3", "a.exr"))[1][-32000:], last)

    def test_the_limits_give_finite_values(self):
        for options in ("--frequency 1000 --lacunarity 4 --gain 2 --step 1e6 --first 4000000 --warp 1e6 --speed 1e6",
                        "--frequency 1e-6 --lacunarity 0.25 --gain 0 --step 1e-6 --tile 0.001 --obstacle 0.001"):
            values = readers.vf(self.bake(f"--size 2 -q --octaves 32 {options}", "a.vf"))[1]
            self.assertTrue(all(map(math.isfinite, values)), options)

    @posix_only
    def test_a_large_heightmap_with_a_progress_bar(self):
        screen, terminal = pty.openpty()
        process = subprocess.Popen([*BAKE, *QUICK.split(), "--size", "8,193x8,193", "-o", "big.r16"],
                                   stdout=terminal, stderr=terminal)
        os.close(terminal)
        text = b""
        with open(screen, "rb", buffering=0) as shown, contextlib.suppress(OSError):  # Linux ends it with EIO.
            while more := shown.read(4096):
                text += more
        self.assertEqual(process.wait(), 0)
        self.assertRegex(text, rb"\[#+\.+\] 50%.*\[#+\] 100%\r +\rWrote big.r16: 8193x8193")
        self.assertEqual(os.path.getsize("big.r16"), 2 * 8193**2)
        with open("big.r16", "rb") as big:
            for y in 0, 4000, 8192:
                big.seek(2 * 8193 * y)
                self.assertEqual(big.read(2 * 8193), self.bake(f"{QUICK} --size 8193x1 --first 0,{y}", "row.r16"))


class Graphs(Case):
    def setUp(self):
        super().setUp()
        Path("world.eddy").write_text(WORLD, encoding="utf-8")

    def test_outputs_have_the_bits_of_the_library(self):
        self.assertEqual(readers.exr(self.bake(f"world.eddy {IMAGE} --set sea_level=70 --seed 42", "a.exr"))[1], expected("world"))
        for options, case in (("", "wind"), ("--field potential --map curl", "wind"), ("--field later --time 2,5", "later")):
            self.assertEqual(readers.vf(self.bake(f"world.eddy {VOLUME} --step 16 {options}", "a.vf"))[1], expected(case), options)

    def test_settings(self):
        moved = self.bake("world.eddy --size 5 --first 3,-2", "a.r16")
        for shift in "3,-2", "'[3, -2]'", "'3,0; -2'", "'3 -2'":
            self.assertEqual(self.bake(f"--set shift={shift} --set 'sea_level = 62,0' world.eddy --size 5", "a.r16"), moved, shift)
        self.assertEqual(self.bake(f"world.eddy --field land --set pattern={2**63 + 1} --size 5", "a.r16"),
                         self.bake(f"--seed {2**63 + 1} --size 5", "a.r16"))
        self.bake("world.eddy --size 5 --time 3", "a.r16", "--time has no effect")

    def test_a_printed_graph_gives_the_same_file(self):
        for options, grid, name in (f"{RIDGES} --time 3 --tile 320", "--map normal --step 20", "a.png"), ("--obstacle 40", VOLUME, "a.vf"):
            Path("printed.eddy").write_text(run(f"{options} {grid} -o {name} --print-graph", check=True).stdout)
            self.assertFalse(os.path.exists(name))
            self.assertEqual(self.bake(f"printed.eddy {grid}", name), self.bake(f"{options} {grid}", name))

    def test_four_channels_in_a_volume_and_an_atlas(self):
        options = "world.eddy --field colour --size 40x30x6 --step 1 --range 0,1 --bits 8"
        voxels = [n for z in range(6) for y in range(30) for x in range(40) for n in (x, y, z, 85)]
        self.assertEqual(readers.dds(self.bake(options, "a.dds")), ((40, 30, 6), voxels))
        for more, columns in ("", 3), ("--columns 1", 1):
            width, height = 40 * columns, 180 // columns
            pixels = [n for y in range(height) for x in range(width) for n in (x % 40, y % 30, y // 30 * columns + x // 40, 85)]
            self.assertEqual(readers.png(self.bake(f"{options} {more}", "a.png")), ((width, height), pixels))
        self.assert_near(readers.exr(self.bake("world.eddy --field colour --size 2x1 --first 0,51,255", "a.exr"))[1],
                         [0, 0.2, 1, 1 / 3, 1 / 255, 0.2, 1, 1 / 3], 1e-6)

    def test_vectors_fill_the_missing_channels(self):
        Path("a.eddy").write_text("two = stack(x, -y)\nthree = stack(x, -y, 2)")
        for options, name, wanted in (("--field two", "a.dds", [4, -1]), ("", "a.dds", [4, -1, 2, 1]),
                                      ("--bits 8 --range -4,4", "a.dds", [255, 96, 191, 255]),
                                      ("--field two --bits 8 --range samples", "a.png", [255, 96, 128])):
            data = self.bake(f"a.eddy --size 1x1 --first 4,1 {options}", name)
            self.assertEqual(getattr(readers, name[2:])(data)[1], wanted, options)

    def test_a_field_without_bounds(self):
        for more, warning, wanted in (("", "no bounds", [0, 85, 170, 255]), ("--range samples", "", [0, 85, 170, 255]),
                                      ("--range -5,250", "", [0, 1, 2, 3]), ("--range -4,-3", "from -5 to -2", [0, 0, 255, 255])):
            self.assertEqual(readers.png(self.bake(f"world.eddy --field ramp --size 4x1 --bits 8 {more}", "a.png", warning))[1], wanted)

    def test_tiles_of_a_field_without_bounds_meet_or_are_refused(self):
        for options in ("--first 4,0", "--first 0,-4", "--first 4,0 --map normal", "--size 5x5x5 --first 0,0,4", "--first 4,0 -q"):
            done = run(f"world.eddy --field ramp --size 5 {options} -o a.png")
            self.assertEqual((done.returncode, os.listdir()), (2, ["world.eddy"]), options)
            self.assertIn("the same --range LOW,HIGH", done.stderr)
        self.assertIn("run from -1 to 3", done.stderr)
        for first, wanted in (0, [0, 1, 2]), (2, [2, 3, 4]):
            self.assertEqual(readers.png(self.bake(f"world.eddy --field ramp --size 3x1 --bits 8 --first {first},0 --range -5,250", "a.png"))[1], wanted)
        self.assertEqual(readers.exr(self.bake("world.eddy --field ramp --size 2x1 --first 7,0", "a.exr"))[1], [2, 3])
        self.bake("world.eddy --field ramp --size 5 --first 0,0,9", "a.png", "this file's own")

    def test_odd_samples_are_named(self):
        Path("a.eddy").write_text("root = sqrt(x - 1)\nflat = perlin()")
        self.assertEqual(readers.unpack("<H", self.bake("a.eddy --field root --size 3x1 --range samples", "a.r16", "not a number")), [0, 0, 65535])
        self.bake("a.eddy --size 4 --step 1", "a.r16", "every sample is")
        done = run("a.eddy -q -o b.r16")
        self.assertEqual((done.returncode, sorted(os.listdir())), (2, ["a.eddy", "a.r16", "world.eddy"]))
        self.assertIn("Give --step 0.03125", done.stderr)
        self.bake("a.eddy --step 0.03125", "b.r16")

    def test_defaults_that_do_not_suit_are_named(self):
        Path("a.eddy").write_text("fine = value()\nsea = 0.3")
        wanted = self.bake("a.eddy --size 4 --field fine --step 1", "a.r16")
        self.assertEqual(self.bake("a.eddy --size 4", "a.r16", "Give a smaller --step"), wanted)
        Path("b.eddy.txt").write_text("flow = curl(boundary(perlin(), sphere([0, 0], 1)))")
        self.assertIn("Did you mean b.eddy.txt", run("b.eddy -o a.fga").stderr)
        self.assertIn("A volume needs a 3D field", run("b.eddy.txt -o a.fga").stderr)

    def test_encodings_and_paths(self):
        wanted = self.bake("world.eddy --size 5", "a.r16")
        for encoding in "utf-8", "utf-16-le", "utf-16-be":
            Path("höhe 山.eddy").write_bytes(("\ufeff" + WORLD.replace("\n", "\r\n")).encode(encoding))
            self.assertEqual(self.bake("'höhe 山.eddy' --size 5", "a.r16"), wanted, encoding)

    def test_refusals(self):
        Path("bäd.eddy").write_text("\nheight = prelin()", encoding="utf-16")
        Path("empty.eddy").write_text("")
        Path("long.eddy").write_bytes(b" " * (9 << 20))
        for options, cause in {
            "bäd.eddy": "bäd.eddy:2:10: there is no node 'prelin'",
            "empty.eddy": "defines no output",
            "long.eddy": "4 MiB",
            "world.eddy --field heigth": "Did you mean 'height'",
            "world.eddy --field colour": "4 components",
            "world.eddy --set sea=1": "no parameter 'sea'",
            "world.eddy --set sea_level": "NAME=VALUE",
            "world.eddy --set sea_level=1,000": "comma",
            "world.eddy --set shift=1": "2 numbers",
            "world.eddy --set pattern=1e30": "world.eddy:5:",
            "world.eddy --octaves 3": "--set",
        }.items():
            done = run(f"{options} -o a.r16")
            self.assertEqual((done.returncode, os.path.exists("a.r16")), (2, False), options)
            self.assertIn(cause, done.stderr)


class Tiles(Case):
    def assert_whole_periods(self, options, size):
        """A picture has no seam if the row and the column after its last are its first again."""
        width, height = size
        values = readers.dds(self.bake(f"{options} --size {width + 1}x{height + 1} -q", "a.dds"))[1]
        self.assert_near(values[width::width + 1], values[::width + 1], 1e-4)
        self.assert_near(values[-width - 1:], values[:width + 1], 1e-4)
        self.assertIn(f": {width}x{height},", run(f"{options} -o a.r16").stdout)

    def test_whole_periods_are_baked(self):
        for options, side in ("--tile 320", 320), ("--tile 48", 480), ("--tile 600", 600), ("--tile 200 --step 0.75", 800):
            with self.subTest(options):
                self.assert_whole_periods(f"--basis perlin --octaves 1 {options}", (side, side))

    def test_periods_in_a_graph(self):
        for height, size in {
            "tile(noise, [320, 100])": (320, 500),
            "2 * abs(tile(noise, 60) + tile(noise, 90))": (360, 360),
            "scale(tile(perlin(), 5), 1 / 64)": (320, 320),
            "fbm(scale(tile(perlin(), 2), 0.5), frequency = 1 / 80, octaves = 2)": (320, 320),
            "compose(tile(perlin(), 8), [x / 40, y / 25 + 3])": (320, 400),
            "compose(tile(perlin(), 8), [y / 40, x / 25])": (400, 320),
            "transform(tile(perlin(), 8), [[0, 1 / 40], [1 / 25, 0]])": (320, 400),
            "compose(tile(noise, 320), [2 * x, 2 * y])": (320, 320),
        }.items():
            Path("a.eddy").write_text(f"noise = scale(perlin(), 0.03)\nheight = {height}")
            with self.subTest(height):
                self.assert_whole_periods("a.eddy", size)
        Path("a.eddy").write_text("noise = scale(perlin(), 0.03)\nheight = tile(noise, 320) + noise")
        self.assertEqual(len(self.bake("a.eddy", "a.r16", "has a tile in it, but does not repeat")), 2 * 512 * 512)

    def test_a_file_that_repeats_gets_no_warning(self):
        for height, size in {
            "compose(tile(noise, 320), [4 * x, 4 * y])": 80,
            f"compose(tile(noise, 320), 40 * [sin(x * {math.tau / 50}), sin(y * {math.tau / 50})])": 50,
        }.items():
            Path("a.eddy").write_text(f"noise = scale(perlin(), 0.03)\nheight = {height}")
            values = readers.dds(self.bake(f"a.eddy --size {size + 1}x1 -q", "a.dds"))[1]
            self.assertAlmostEqual(values[0], values[-1], 4)
            self.bake(f"a.eddy --size {size}", "a.png")
            self.bake(f"a.eddy --size {size + 1}", "a.r16")
            self.bake(f"a.eddy --size {size + 7}", "a.png", "seam")

    def test_cells_that_compose_stretches_suit_the_default_step(self):
        for noise in "perlin()", "fbm(simplex())", "cellular(result = value)":
            Path("a.eddy").write_text(f"height = compose(tile({noise}, 8), [x, y] / 32)\nfine = scale(tile({noise}, 8), 0.5)")
            self.assertEqual(self.bake("a.eddy", "a.r16"), self.bake("a.eddy --size 512 --step 1", "a.r16"), noise)
            self.assertEqual(self.bake("a.eddy --field fine", "a.r16"), self.bake("a.eddy --field fine --periods 1", "a.r16"), noise)

    def test_periods_set_the_step(self):
        Path("a.eddy").write_text("height = tile(perlin(), [4, 2, 0])\nflat = tile(perlin(), 4)")
        wanted = self.bake("a.eddy --size 16x8 --step 0.5 --first 0,0,3", "a.dds")
        self.assertEqual(self.bake("a.eddy --size 16x8 --periods 2 --first 0,0,3", "a.dds"), wanted)
        self.assertNotEqual(self.bake("a.eddy --size 16x8 --periods 2", "a.dds"), wanted)
        # At the default step every sample would lie on the lattice.
        self.assertEqual(self.bake("a.eddy --field flat --size 16 --map normal", "a.png"),
                         self.bake("a.eddy --field flat --size 16 --map normal --step 0.25 --relief 1", "a.png"))

    def test_the_step_bends_to_fit_a_volume(self):
        size, numbers = readers.fga(self.bake("--octaves 1 --tile 250 --obstacle 30 --time 5", "a.fga"))
        self.assertEqual((size, numbers[3] - numbers[0]), ((16, 16, 16), 250))

    def test_a_seam_is_named(self):
        self.bake("--tile 32 --size 64x40 --frequency 0.1", "a.png", "--size 64x40 leaves a seam")
        self.bake("--tile 32 --size 33 --frequency 0.1", "a.png", "--size 32x32 has none")
        self.bake("--tile 32 --size 33 --frequency 0.1", "a.raw")


class Options(Case):
    def test_spellings(self):
        for clean, *others in (
            ("--size 9x9", "--size 9X9", "--size 9×9", "--size ' 9 x 9 '", "--size 9*9", "--SIZE=9"),
            ("--size 1025x1", "--size 1,025x1", "--size 1.025x1", "--size '1 025 x 1'"),
            ("--basis perlin", "--basis ' PERLIN '", "--basis value --basis Perlin"),
            ("--gain 0.25", "--gain 0,25", "--gain .25", "--gain 1/4", "--gain +2.5E-1", "--gain 0,250"),
            ("--warp -0.5", "--warp=-0,5", "--warp −0.5", "--warp -.5"),
            ("--seed 18446744073709551615", "--seed 0xFFFFffffFFFFffff", "--seed -1"),
            ("--seed 10", "--seed 010", "--seed 0XA"),
            ("--first -3,4", "--first ' -3, 4'"),
            ("", "--time OFF", "--tile 0"),
        ):
            wanted = self.bake(f"--size 5 {clean}", "a.r16")
            for other in others:
                self.assertEqual(self.bake(f"--size 5 {other}", "a.r16"), wanted, other)

    def test_every_bit_of_a_seed_counts(self):
        self.assertEqual(len({self.bake(f"--size 5 --seed {seed}", "a.r16") for seed in (0, 1, 2**63, 2**63 + 1)}), 4)

    def test_paths(self):
        os.mkdir("my höhen")
        self.assertEqual(self.bake("--size 5", "my höhen/山 1.PNG"), self.bake("--size 5", "a.png"))
        self.assertEqual(run("--size 5 -o ' b.png '").returncode, 0)
        self.assertEqual(Path("b.png").read_bytes(), Path("a.png").read_bytes())

    def test_refusals_name_the_cause_and_write_nothing(self):
        for options, cause in {
            "": "name a file",
            "-o a.jpg": '.png, .r16, .raw, .exr, .dds, .fga or .vf, but is ".jpg"',
            "-o a.png --colour red": "--colour",
            "-o a.png --sise 32": "Did you mean '--size'",
            "a.eddy a.png": "with -o",
            "-o a.png --periods 1": "a field that repeats",
            "-o a.png --tile 64 --periods 1 --step 2": "cannot go with --step",
            "-o a.png --seed": "--seed",
            "-o a.png --basis worley": "value, perlin, simplex, isotropic or cellular",
            "-o a.png --octaves 33": '--octaves must be a whole number from 1 to 32, but is "33"',
            "-o a.png --octaves 2.5": "--octaves",
            "-o a.png --gain nan": "--gain",
            "-o a.png --gain ''": "--gain",
            "-o a.png --frequency 1/0": "--frequency",
            "-o a.png --warp 1,000": "comma",
            "-o a.png --tile -4": "--tile",
            "-o a.png --seed 18446744073709551616": "--seed",
            "-o a.png --seed 1.5": "--seed",
            "-o a.png --tile 64 --rotation 0.5": "cannot tile",
            "-o a.png --basis value --octaves 3 --tile 64": "one cell in a tile",
            "-o a.png --size 0x5": "--size",
            "-o a.png --size 5x": "--size",
            "-o a.png --size 512,512": "--size",
            "-o a.png --size 100000x100000": "32769",
            "-o a.png --size 99999999999999999999x1": "--size",
            "-o a.r16 --size 4x4x4": "WIDTHxHEIGHT for a .r16",
            "-o a.png --size 4x4x6 --columns 4": "a divisor of the depth",
            "-o a.png --size 2048x1x17": "an atlas of 34816x1",
            "-o a.png --tile 1e6": "larger --step",
            "-o a.png --range 3,1": "LOW below HIGH",
            "-o a.png --first 15000000 --step 0.1": "--first must be nearer to 0",
            "-o a.png missing.eddy": "cannot read missing.eddy",
            "-o a.fga --size 4x4": "WIDTHxHEIGHTxDEPTH",
            "-o a.vf --size 1024": "512x512x512",
            "-o a.vf --time 1 --tile 512 --basis simplex": "simplex noise cannot tile",
            "-o a.r16 --map normal": "--map must be height for a .r16",
            "-o a.r16 --bits 8": "--bits",
            "-o a.png --bits 12": "16 or 8",
            "-o a.png --first 1e9,0": "--first",
            "-o a.png --step 0": "--step",
            "-o a.png --threads -1": "--threads",
        }.items():
            with self.subTest(options):
                done = run(options)
                self.assertEqual((done.returncode, os.listdir()), (2, []))
                self.assertIn(cause, done.stderr)

    def test_messages(self):
        self.assertIn("--speed has no effect", run("--size 5 --speed 3 -o a.png").stderr)
        quiet = run("--size 5 --speed 3 -q -o a.png")
        self.assertEqual((quiet.returncode, quiet.stdout, quiet.stderr), (0, "", ""))

    def test_the_manual_has_every_option_of_the_help(self):
        manual = (Path(__file__).parents[2] / "docs/bake.md").read_text(encoding="utf-8")
        options = {word.split(",")[-1] for line in run("--help", check=True).stdout.splitlines()
                   for word in line.split()[:1] if word.startswith("-")}
        self.assertLessEqual({"--basis", "--threads", "--output"}, options)
        self.assertEqual([name for name in options if f"`{name}`" not in manual], [])


class ExistingFiles(Case):
    def assert_untouched(self, name):
        self.assertEqual((os.listdir(), Path(name).read_text()), ([name], "precious"))

    @posix_only
    def test_a_failed_write(self):
        for name in "a.png", "a.r16", "a.exr", "a.fga", "a.vf", "a.dds":
            for size in 4, 24:  # The write fails when the file is closed, or before.
                Path(name).write_text("precious")
                done = run(f"{QUICK} --size {size} -o {name}",
                           preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)))
                self.assertEqual(done.returncode, 1)
                self.assertIn(f"cannot write {name}", done.stderr)
                self.assert_untouched(name)
            os.remove(name)

    def test_an_interrupted_write(self):
        Path("a.r16").write_text("precious")
        for stop in [signal.SIGINT] if WINDOWS else [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]:
            process = subprocess.Popen([*BAKE, *QUICK.split(), "--size", "32769", "-o", "a.r16"],
                                       preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL))
            while process.poll() is None and not any(draft.stat().st_size for draft in Path().glob(".*.part")):
                time.sleep(0.005)
            process.send_signal(stop)
            process.wait()
            if not WINDOWS:
                self.assertEqual(process.returncode, -stop)
            self.assert_untouched("a.r16")

    def test_places_that_cannot_be_written(self):
        os.mkdir("folder.png")
        Path("locked.png").write_text("precious")
        os.chmod("locked.png", 0o444)
        for name, cause in ("no/a.png", "does not exist"), ("folder.png", "regular file"), ("locked.png", "read-only"):
            done = run(f"--size 5 -o {name}")
            self.assertEqual(done.returncode, 1)
            self.assertIn(cause, done.stderr)
        os.rmdir("folder.png")
        self.assert_untouched("locked.png")

    @posix_only
    def test_a_link_and_permissions_survive(self):
        Path("real.r16").write_text("old")
        os.chmod("real.r16", 0o640)
        os.symlink("real.r16", "link.r16")
        self.bake("--size 5", "link.r16")
        self.assertTrue(os.path.islink("link.r16"))
        self.assertEqual((os.path.getsize("real.r16"), os.stat("real.r16").st_mode & 0o777), (50, 0o640))
        os.remove("real.r16")
        self.bake("--size 5", "link.r16")
        self.assertEqual((os.path.islink("link.r16"), os.path.getsize("real.r16")), (True, 50))
        os.symlink("loop.r16", "loop.r16")
        self.assertEqual(run("--size 5 -o loop.r16").returncode, 1)

    @posix_only
    def test_a_graph_that_cannot_be_printed(self):
        with open("/dev/full", "wb") as full:
            self.assertEqual(subprocess.run([*BAKE, "--print-graph"], stdout=full, stderr=subprocess.PIPE).returncode, 1)


unittest.main(argv=sys.argv[:1] + sys.argv[3:])
