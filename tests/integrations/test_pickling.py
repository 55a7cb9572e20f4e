import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import g2g_ngram as g2g


def test_a_pickle_is_small_and_is_mapped_once(model):
    pickled = pickle.dumps(model)
    assert len(pickled) < 1000
    assert pickle.loads(pickled) is pickle.loads(pickled)


def test_another_process_gets_the_model_with_its_words(word_list):
    model = g2g.load(words=word_list)
    word_list.unlink()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(model.convert, ["zzz", "kalimera"])) == ["Ύπνος", "Καλημέρα"]


def test_a_model_trained_again_is_mapped_again(train_on):
    for word in ("φιλι", "φιλη"):
        assert pickle.loads(pickle.dumps(train_on(word))).convert("fili", literal=True) == word
