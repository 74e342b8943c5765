"""Learns from a project's earlier builds which tests fail, and runs the likeliest per second first.

pip install lightgbm, then: ordo replay DIR --technique scripts/examples/lightgbm_ranker.py
"""
import ordo_technique
import lightgbm
import numpy

REFIT_EVERY = 10  # builds with a failure
SETTINGS = {"objective": "binary", "num_leaves": 15, "min_data_in_leaf": 10, "learning_rate": 0.1,
            "lambda_l2": 1, "num_threads": 1, "deterministic": True, "seed": 1, "verbose": -1}
# What is known of a test: runs, failures, runs since it failed, two moving averages of failing,
# and one of its seconds.
UNSEEN = (0, 0, numpy.nan, 0, 0, numpy.nan)


def after_run(features, failed, seconds):
    runs, failures, since, fast, slow, time = features
    if seconds is not None:
        time = seconds if numpy.isnan(time) else 0.7 * time + 0.3 * seconds
    return (runs + 1, failures + failed, 0 if failed else since + 1,
            0.5 * fast + 0.5 * failed, 0.95 * slow + 0.05 * failed, time)


class Ranker:
    def forget(self):
        self.features, self.lessons, self.model, self.fitted = {}, [], None, 0

    def learn(self, build):
        rows = [(test, verdict != "pass", seconds) for test, verdict, seconds
                in zip(build["tests"], build["verdicts"], build["seconds"]) if verdict != "skip"]
        if any(failed for _, failed, _ in rows):
            self.lessons.append(numpy.array([(failed, *self.features.get(test, UNSEEN))
                                             for test, failed, _ in rows]))
        for test, failed, seconds in rows:
            self.features[test] = after_run(self.features.get(test, UNSEEN), failed, seconds)

    def __call__(self, subject):
        builds, seen = subject.history()
        if seen == 0:
            self.forget()
        for build in builds[seen:]:
            self.learn(build)
        # The model depends on the builds alone, and not on when it was last asked.
        count = len(self.lessons)
        count -= count % REFIT_EVERY if count > REFIT_EVERY else 0
        if count != self.fitted:
            table = numpy.vstack(self.lessons[:count])
            self.model = lightgbm.train(SETTINGS, lightgbm.Dataset(table[:, 1:], table[:, 0]), 50)
            self.fitted = count
        known = numpy.array([self.features.get(test, UNSEEN) for test in subject.tests], float)
        chance = self.model.predict(known, num_threads=1) if self.model else 1
        return chance / numpy.fmax(known[:, -1], 0.001)


ordo_technique.serve(score=Ranker(), name="lightgbm", uses=["history"], inputs=[],
                     summary="chance of failing by LightGBM, over duration")
