import numpy as np
import pytest
from scipy import sparse

from genelore.storage import atomic_path, load_arrays, save_arrays


def test_a_failed_write_keeps_the_old_file(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(OSError), atomic_path(tmp_path / "a") as scratch:
        scratch.write_text("ne")
        raise OSError
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_arrays_come_back_as_saved(tmp_path):
    save_arrays(
        {"a": [np.eye(2), sparse.eye_array(3)], "text": np.array(["x", "NA"]), "n": None}, tmp_path / "a"
    )
    back = load_arrays(tmp_path / "a")
    assert (back["a"][0] == np.eye(2)).all() and (back["a"][1].toarray() == np.eye(3)).all()
    assert back["text"].tolist() == ["x", "NA"] and back["n"] is None


@pytest.mark.parametrize("dtype", [bool, np.float16, np.float32, np.int64])
def test_large_arrays_come_back_bit_for_bit_in_their_own_order_from_a_smaller_file(tmp_path, dtype):
    array = np.random.default_rng(0).normal(size=(300, 200)).round(1).astype(dtype)
    arrays = [array, array.T, array[::2, 1:], array.ravel()]
    save_arrays(arrays, tmp_path / "a")
    for saved, back in zip(arrays, load_arrays(tmp_path / "a"), strict=True):
        np.testing.assert_array_equal(back, saved, strict=True)
        assert back.flags.fnc == saved.flags.fnc and back.flags.writeable
    assert (tmp_path / "a").stat().st_size < 0.9 * sum(each.nbytes for each in arrays)
