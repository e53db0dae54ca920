import pytest

from workers.runtime.cores import CoreShare


@pytest.mark.parametrize(("others_load", "threads"), [(0.1, 4), (1.0, 3), (2.2, 2), (4.0, 1)])
def test_threads_follow_the_cores_that_others_leave_free(monkeypatch, others_load, threads):
    used = [4]
    looks = iter([(-10.0, 0.0), (0.0, 10 * (4 - others_load))])
    monkeypatch.setattr(CoreShare, "_look", staticmethod(lambda: next(looks)))
    monkeypatch.setattr("joblib.cpu_count", lambda: 4)
    monkeypatch.setattr("torch.get_num_threads", lambda: used[-1])
    monkeypatch.setattr("torch.set_num_threads", used.append)
    CoreShare().adjust()
    assert used[-1] == threads


def test_a_container_gets_no_more_threads_than_its_quota(monkeypatch):
    used = [32]
    monkeypatch.setattr("joblib.cpu_count", lambda: 2)
    monkeypatch.setattr("torch.get_num_threads", lambda: used[-1])
    monkeypatch.setattr("torch.set_num_threads", used.append)
    CoreShare()
    assert used[-1] == 2
