"""Tests eddy-bake as a user runs it: bake.py EDDY_BAKE BAKE_ORACLE"""
import contextlib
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

BAKE, ORACLE = map(os.path.abspath, sys.argv[1:3])
IMAGE = "--size 37x21 --first -5,3 --step 2.5"  # The grids of oracle.cpp.
VOLUME = "--size 7x5x3 --first 1,-2,3"
CELLS = "--basis cellular --seed 3 --fractal none --frequency 0.05"
RIDGES = "--basis value --seed 4 --fractal ridged --octaves 3 --warp 20"
QUICK = "--basis value --fractal none"


def expected(case):
    return readers.unpack("<f", subprocess.check_output([ORACLE, case]))


def run(options, **how):
    return subprocess.run([BAKE, *shlex.split(options)], capture_output=True, text=True, **how)


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def bake(self, options, name):
        done = run(f"{options} -o {shlex.quote(name)}")
        self.assertEqual((done.returncode, done.stderr), (0, ""), options)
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
            "everything": f"{RIDGES} --time -7.5 --tile 256",
            "flow": "--map curl --obstacle 15 --obstacle-x 30 --obstacle-y 20",
        }.items():
            with self.subTest(case):
                self.assertEqual(readers.exr(self.bake(f"{IMAGE} {options}", "a.exr")), ((37, 21), expected(case)))

    def test_heights_map_from_the_bounds(self):
        for case, options, low in ("usual", "", -1), ("everything", f"{RIDGES} --time -7.5 --tile 256", 0):
            unit = [(value - low) / (1 - low) for value in expected(case)]
            words = [round(x * 65535) for x in unit]
            self.assertEqual(readers.unpack("<H", self.bake(f"{IMAGE} {options}", "a.r16")), words)
            self.assertEqual(readers.png(self.bake(f"{IMAGE} {options}", "a.png")), ((37, 21), words))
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
        gusts = f"{RIDGES} --tile 256 --speed 3 --obstacle 25 --obstacle-x 60 --obstacle-y 0 --obstacle-z 70"
        for case, options in ("wind", ""), ("gusts", gusts):
            self.assertEqual(readers.vf(self.bake(f"{VOLUME} {options}", "a.vf")), ((7, 5, 3), expected(case)))
            self.assertEqual(readers.fga(self.bake(f"{VOLUME} {options}", "a.fga")),
                             ((7, 5, 3), [8, -40, 40, 120, 40, 88] + expected(case)))
        self.assertEqual(readers.vf(self.bake(f"{VOLUME} {CELLS} --map height", "a.vf"))[1], expected("density"))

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
        for options in ("--frequency 1000 --lacunarity 4 --gain 2 --step 1e6 --first 16000000 --warp 1e6 --speed 1e6",
                        "--frequency 1e-6 --lacunarity 0.25 --gain 0 --step 1e-6 --tile 0.001 --obstacle 0.001"):
            values = readers.vf(self.bake(f"--size 2 --octaves 32 {options}", "a.vf"))[1]
            self.assertTrue(all(map(math.isfinite, values)), options)

    def test_a_large_heightmap_with_a_progress_bar(self):
        screen, terminal = pty.openpty()
        process = subprocess.Popen([BAKE, *QUICK.split(), "--size", "8,193x8,193", "-o", "big.r16"],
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
            "-o a.jpg": '.png, .r16, .exr, .fga or .vf, but is ".jpg"',
            "-o a.png --colour red": "--colour",
            "-o a.png --seed": "--seed",
            "-o a.png --basis worley": "value, perlin, simplex or cellular",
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
            "-o a.png --size 4x4x4": "WIDTHxHEIGHT for a .png",
            "-o a.fga --size 4x4": "WIDTHxHEIGHTxDEPTH",
            "-o a.vf --size 1024": "512x512x512",
            "-o a.vf --time 1": "--time",
            "-o a.r16 --map normal": "--map must be height for a .r16",
            "-o a.r16 --bits 8": "--bits",
            "-o a.png --bits 12": "8 or 16",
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
        manual = (Path(__file__).parents[3] / "docs/bake.md").read_text(encoding="utf-8")
        options = {word.split(",")[-1] for line in run("--help", check=True).stdout.splitlines()
                   for word in line.split()[:1] if word.startswith("-")}
        self.assertLessEqual({"--basis", "--threads", "--output"}, options)
        self.assertEqual([name for name in options if f"`{name}`" not in manual], [])


class ExistingFiles(Case):
    def assert_untouched(self, name):
        self.assertEqual((os.listdir(), Path(name).read_text()), ([name], "precious"))

    def test_a_failed_write(self):
        for name in "a.png", "a.r16", "a.exr", "a.fga", "a.vf":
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
        for stop in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            process = subprocess.Popen([BAKE, *QUICK.split(), "--size", "32769", "-o", "a.r16"],
                                       preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL))
            while process.poll() is None and not any(draft.stat().st_size for draft in Path().glob(".*.part")):
                time.sleep(0.005)
            process.send_signal(stop)
            self.assertEqual(process.wait(), -stop)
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

    def test_a_link_and_permissions_survive(self):
        Path("real.r16").write_text("old")
        os.chmod("real.r16", 0o640)
        os.symlink("real.r16", "link.r16")
        self.bake("--size 5", "link.r16")
        self.assertTrue(os.path.islink("link.r16"))
        self.assertEqual((os.path.getsize("real.r16"), os.stat("real.r16").st_mode & 0o777), (50, 0o640))


unittest.main(argv=sys.argv[:1] + sys.argv[3:])
